#include "engine/cpu/access.hpp"

#include <cstring>

#include "base/text.hpp"
#include "engine/cpu/arithmetic.hpp"

namespace warpwalk::engine::cpu {
namespace {

using ptx::Op;
using ptx::Space;

// The stretch of memory that an address belongs to, or was meant for.
struct Extent {
  uint8_t* bytes = nullptr;
  uint64_t size = 0;
  int64_t offset = 0;
  const trace::Buffer* buffer = nullptr;
};

Extent extent_of(const Running& running, ptx::Target target, int lane) {
  Grid& grid = running.grid;
  const auto offset = static_cast<int64_t>(target.address);
  const uint64_t local = grid.program.local_bytes;
  switch (target.space) {
    case Space::shared: return {running.block.shared.data(), running.block.shared.size(), offset};
    case Space::local: return {running.warp.local.data() + lane * local, local, offset};
    case Space::param: return {grid.launch.params.data(), grid.launch.params.size(), offset};
    default: break;
  }
  const uint64_t buffer = ptx::region_of(target.address) - ptx::first_buffer_region;
  if (buffer >= grid.memory.size()) return {.offset = offset};
  return {grid.memory[buffer].data(), grid.memory[buffer].size(),
          static_cast<int64_t>(target.address - ptx::buffer_address(buffer)),
          &grid.buffers[buffer]};
}

std::string past_the_end(const Running& running, const ptx::Instruction& in, ptx::Target target,
                         const Extent& extent) {
  const auto element = [&](const std::string& name, int64_t start, uint64_t bytes, int64_t size) {
    const int64_t offset = extent.offset - start;
    // A wide access may start inside the array and end outside.
    const int64_t index = offset < 0
                              ? (offset - size + 1) / size
                              : std::max<int64_t>(offset, static_cast<int64_t>(bytes)) / size;
    return say("{0}[{1}], but {0} has {2}", name, index, counted(bytes / size, "element"));
  };
  if (extent.buffer != nullptr) {
    return element(extent.buffer->name, 0, extent.size, size_of(extent.buffer->type));
  }
  if (target.space == Space::global) {
    return ptx::region_of(target.address) == 0
               ? std::string("through a null pointer, or a number that is no pointer")
               : say("address {:#x}, which is in no buffer", target.address);
  }
  const std::vector<ptx::Region>& regions = running.grid.program.shared;
  if (target.space == Space::shared && regions.size() == 1) {
    const ptx::Region& only = regions[0];
    return element(only.name, 0, extent.size, size_of(in.type)) +
           (only.bytes == 0 ? "; the launch gives extern shared memory its size" : "");
  }
  const char* memory = target.space == Space::shared  ? "shared memory"
                       : target.space == Space::local ? "its local memory"
                                                      : "the parameters";
  return say("byte {} of {}, which has {}", extent.offset, memory, counted(extent.size, "byte"));
}

uint8_t* checked(const Running& running, uint32_t pc, int lane, ptx::Target target) {
  const ptx::Instruction& in = running.grid.program.code[pc];
  const Extent extent = extent_of(running, target, lane);
  const int bytes = in.access_bytes();
  const char* verb = in.op == Op::ld ? "reads" : in.op == Op::st ? "writes" : "updates";
  if (extent.offset < 0 || static_cast<uint64_t>(extent.offset) + bytes > extent.size) {
    running.fault("out-of-bounds", pc, lane,
                  say("{} {}", verb, past_the_end(running, in, target, extent)));
  } else if ((extent.offset & (bytes - 1)) != 0) {
    running.fault(
        "misaligned", pc, lane,
        say("{0} {1} bytes at byte {2} of {3}, which is no multiple of {1}", verb, bytes,
            extent.offset, extent.buffer != nullptr ? extent.buffer->name : "its memory"));
  } else {
    return extent.bytes + extent.offset;
  }
  return nullptr;
}

uint64_t load(const uint8_t* from, Type type) {
  uint64_t bits = 0;
  if (size_of(type) == 4) {
    std::memcpy(&bits, from, 4);
  } else {
    std::memcpy(&bits, from, size_of(type));
  }
  return extend(bits, type);
}

void read_addresses(const Running& running, const ptx::Instruction& in, LaneMask lanes,
                    Lanes& addresses) {
  running.read(in.base, lanes, addresses);
  const bool narrow =
      in.base.is_register() && size_of(running.grid.program.registers[in.base.index]) < 8;
  for (uint64_t& address : addresses) address = (address + in.offset) & low_bytes(narrow ? 4 : 8);
}

}  // namespace

bool access_memory(const Running& running, uint32_t pc, LaneMask lanes, Slots& slots) {
  const ptx::Instruction& in = running.grid.program.code[pc];
  Lanes& addresses = slots[trace::address_slot(in)];
  read_addresses(running, in, lanes, addresses);
  std::array<uint8_t*, warp_size> places{};
  for (int lane : EachLane{lanes}) {
    places[lane] = checked(running, pc, lane, ptx::resolve(in.space, addresses[lane]));
    if (places[lane] == nullptr) return false;
  }

  const int size = size_of(in.type);
  Lanes swapped{};
  if (in.has(ptx::Mod::cas)) running.read(in.inputs[1], lanes, swapped);
  for (int i = 0; i < in.vector_length(); ++i) {
    if (in.op == Op::ld) {
      for (int lane : EachLane{lanes}) slots[i][lane] = load(places[lane] + i * size, in.type);
      continue;
    }
    Lanes& stored = slots[trace::stored_slot(in, i)];
    running.read(in.inputs[i], lanes, stored);
    for (int lane : EachLane{lanes}) {
      uint64_t& value = stored[lane];
      if (in.is_atomic()) {
        const uint64_t old = slots[0][lane] = load(places[lane], in.type);
        const ptx::Mod operation = in.pick(ptx::Mod::add, ptx::Mod::cas);
        value = is_float(in.type) && operation == ptx::Mod::add
                    ? atomic_sum(in.type, ptx::resolve(in.space, addresses[lane]).space, old, value)
                    : combined(operation, in.type, old, value, swapped[lane]);
      }
      value &= mask_of(in.type);
      std::memcpy(places[lane] + i * size, &value, size);
    }
  }
  return true;
}

}  // namespace warpwalk::engine::cpu
