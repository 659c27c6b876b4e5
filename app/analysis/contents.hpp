// What a warp's registers and the arrays hold at a moment, and what changed on the way there.
#pragma once

#include "trace/timeline.hpp"

namespace warpwalk::analysis {

struct Register {
  std::string name;
  uint32_t number = 0;  // into Program::registers
  Type type = Type::none;
  uint32_t pc = 0;  // the instruction that last wrote it, or else the first that could
  LaneMask written = 0;
  LaneMask fresh = 0;
  Lanes bits{};
  std::array<uint32_t, warp_size> events{};  // that wrote each lane
  std::array<uint8_t, warp_size> slots{};
};

// All that the kernel writes, in the order of the code, after the warp's first `end` events. Lanes
// written from event `since` on are fresh.
std::vector<Register> registers_at(const trace::Launch& launch, uint32_t warp, uint32_t since,
                                   uint32_t end);

// The cells, rising, that are written by `now` and were not by `before`, one step earlier.
std::vector<trace::Cell> written_between(const trace::Timeline& timeline, trace::Moment before,
                                         trace::Moment now);

// Null if there is none. Going to each in turn never comes back to an earlier one.
const trace::Write* next_write(const trace::Timeline& timeline, trace::Cell cell,
                               trace::Moment moment);

enum class Notation : uint8_t { integer, hex, real };

// The same bits, read another way. No float has one byte, so those stay integers.
std::string spell(uint64_t bits, Type type, Notation notation, int digits = 7);

}  // namespace warpwalk::analysis
