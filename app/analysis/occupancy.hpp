// How many blocks of a kernel fit on one SM at a time, and why no more.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/result.hpp"

namespace warpwalk::analysis {

// The defaults are those of a textbook's exercise.
struct Sm {
  int architecture = 0;  // 90 for sm_90; 0 for a made-up SM
  std::string_view family;
  uint64_t threads = 2048;
  uint64_t block_slots = 32;
  uint64_t shared_bytes = uint64_t{96} * 1024;
  uint64_t shared_unit = 256;    // a block's shared memory is rounded up to this
  uint64_t shared_reserved = 0;  // what the driver adds to each block's
  uint64_t barriers = 0;         // 0 where they set no limit
  uint64_t registers = 65536;
  bool rounding = true;  // or else on paper: single threads, registers and bytes are handed out

  bool operator==(const Sm&) const = default;
};

// From sm_75 up.
std::span<const Sm> known_sms();
Result<Sm> find_sm(int architecture);

// What one block asks for.
struct Demand {
  uint64_t threads = 1;       // at least 1
  uint64_t registers = 0;     // for each thread
  uint64_t shared_bytes = 0;  // static and dynamic
  uint64_t barriers = 0;

  bool operator==(const Demand&) const = default;
};

enum class Resource : uint8_t { threads, registers, shared_memory, block_slots, barriers };
std::string_view name_of(Resource resource);

// The amounts are in threads, registers, bytes, slots or barriers.
struct Limit {
  Resource resource = Resource::threads;
  uint64_t capacity = 0;
  uint64_t asked = 0;              // by a block
  uint64_t taken = 0;              // by a block, after rounding
  std::optional<uint64_t> blocks;  // that it has room for; nothing where a block takes none of it
  std::string arithmetic;
};

struct Occupancy {
  Sm sm;
  Demand demand;
  std::array<Limit, 4> limits;  // in Resource's order. Barriers stand in for block slots if tighter
  uint64_t blocks = 0;
  uint64_t block_warps = 0;
  double share = 0;   // of the SM's warp slots that are taken; on paper, of its threads
  std::string limit;  // what binds: "registers", "threads and block slots"

  [[nodiscard]] bool binds(const Limit& one) const { return one.blocks == blocks; }
};

Occupancy occupancy(const Sm& sm, const Demand& demand);

}  // namespace warpwalk::analysis
