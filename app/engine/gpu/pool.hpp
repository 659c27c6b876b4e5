// Memory on the card. Allocating and freeing cost more than a small launch, so blocks are reused.
#pragma once

#include <map>
#include <vector>

#include "engine/gpu/driver.hpp"

namespace warpwalk::engine::gpu {

struct Block {
  CUdeviceptr address = 0;
  uint64_t bytes = 0;
};

// Any thread may use it. It must outlive its leases.
class Pool {
 public:
  struct GiveBack {
    Pool* pool = nullptr;
    void operator()(const Block* block) const;
  };
  using Lease = std::unique_ptr<const Block, GiveBack>;

  explicit Pool(Driver& driver) : driver_(driver) {}
  ~Pool() { release_idle(); }

  // Makes `lease` hold at least this many bytes. Its contents may be lost.
  Result<> ensure(Lease& lease, uint64_t bytes);

 private:
  Result<Block> take(uint64_t bytes);
  void release_idle();

  Driver& driver_;
  std::mutex mutex_;
  std::multimap<uint64_t, CUdeviceptr> idle_;  // by size
  uint64_t idle_bytes_ = 0;
};

// Hands out memory that stays until the arena goes.
class Arena {
 public:
  explicit Arena(Pool& pool) : pool_(pool) {}

  // Room for up to `bytes`, which the next call hands out again unless it is kept.
  Result<CUdeviceptr> room(uint64_t bytes);
  // Keeps the start of the last room.
  void keep(uint64_t bytes);

 private:
  Pool& pool_;
  std::vector<Pool::Lease> full_;
  Pool::Lease open_;
  uint64_t used_ = 0;
};

}  // namespace warpwalk::engine::gpu
