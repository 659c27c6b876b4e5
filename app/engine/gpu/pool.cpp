#include "engine/gpu/pool.hpp"

#include <bit>

#include "ptx/addresses.hpp"

namespace warpwalk::engine::gpu {
namespace {

constexpr uint64_t smallest_block = 2 << 20;
constexpr uint64_t most_idle_bytes = 128 << 20;

}  // namespace

void Pool::GiveBack::operator()(const Block* block) const {
  const std::unique_ptr<const Block> owned(block);
  const std::scoped_lock lock(pool->mutex_);
  if (pool->idle_bytes_ + block->bytes > most_idle_bytes) {
    std::ignore = pool->driver_.cuMemFree_v2(block->address);
    return;
  }
  pool->idle_.emplace(block->bytes, block->address);
  pool->idle_bytes_ += block->bytes;
}

Result<> Pool::ensure(Lease& lease, uint64_t bytes) {
  if (lease != nullptr && lease->bytes >= bytes) return {};
  lease.reset();
  const Block block = TRY(take(bytes));
  lease = Lease(new Block(block), {this});
  return {};
}

Result<Block> Pool::take(uint64_t bytes) {
  // Few distinct sizes make an idle block likely to fit.
  if (bytes <= most_idle_bytes) bytes = std::bit_ceil(std::max(bytes, smallest_block));
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = idle_.extract(bytes)) {
      idle_bytes_ -= bytes;
      return Block{found.mapped(), bytes};
    }
  }
  Block block{.bytes = bytes};
  if (driver_.cuMemAlloc_v2(&block.address, bytes)) return block;
  release_idle();
  TRY(driver_.cuMemAlloc_v2(&block.address, bytes));
  return block;
}

void Pool::release_idle() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [bytes, address] : idle_) std::ignore = driver_.cuMemFree_v2(address);
  idle_.clear();
  idle_bytes_ = 0;
}

Result<CUdeviceptr> Arena::room(uint64_t bytes) {
  if (used_ > 0 && used_ + bytes > open_->bytes) {
    full_.push_back(std::move(open_));
    used_ = 0;
  }
  TRY(pool_.ensure(open_, used_ + bytes));
  return open_->address + used_;
}

void Arena::keep(uint64_t bytes) { used_ = ptx::align_up(used_ + bytes, 256); }

}  // namespace warpwalk::engine::gpu
