// Where the probes put each value in the log.
//
// The code is cut into straight segments. The lanes that enter one together reserve one record:
// a header, then a row for each of them, lowest lane first.
#pragma once

#include <vector>

#include "base/lanes.hpp"
#include "ptx/program.hpp"

namespace warpwalk::engine::gpu {

struct RecordHeader {
  LaneMask active = 0;
  uint32_t segment = 0;
  uint64_t warp = 0;  // block * most_block_warps + the warp's number in its block
};
inline constexpr uint64_t most_block_warps = 32;
inline constexpr uint64_t record_alignment = 8;

// A value's place in a row. With no bytes, the value is 0.
struct Field {
  uint32_t offset = 0;
  uint32_t bytes = 0;
};

struct Segment {
  uint32_t first = 0;
  uint32_t end = 0;
  uint32_t row_bytes = 0;

  [[nodiscard]] uint64_t record_bytes(LaneMask active) const {
    return sizeof(RecordHeader) + uint64_t{row_bytes} * count_lanes(active);
  }
  // From the start of the record.
  [[nodiscard]] uint64_t row_start(LaneMask active, int lane) const {
    return record_bytes(active & lowest_lanes(lane));
  }
};

struct Layout {
  struct Entry {
    uint32_t segment = 0;
    Field guard;  // 1 where the lane ran the instruction; no bytes if it has no guard
    std::vector<Field> slots;
  };

  explicit Layout(const ptx::Program& program);

  std::vector<Segment> segments;
  std::vector<Entry> entries;  // by pc
};

// Whether the instruction makes a warp's lanes wait for each other. It then starts a segment, and
// runs before the record is reserved: lanes that came by different ways share one event.
bool gathers_lanes(const ptx::Instruction& in);

}  // namespace warpwalk::engine::gpu
