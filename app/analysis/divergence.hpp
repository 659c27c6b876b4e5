// The textbook's question: on this line, in this round, which warps work and which diverge?
#pragma once

#include <map>

#include "trace/trace.hpp"

namespace warpwalk::analysis {

// One warp's pass through a source line.
struct Visit {
  uint32_t warp = 0;
  uint32_t event = 0;  // the last that belongs to it
  LaneMask came = 0;
  LaneMask working = 0;   // those that came, less those that the line's condition sent past
  bool split = false;     // a branch on the line parted its lanes
  bool diverges = false;  // it split, or only some of its threads work
};

// The n-th visit of each warp that makes so many.
struct Round {
  std::vector<Visit> visits;  // by warp
  uint32_t active = 0;        // warps with a working lane
  uint32_t diverging = 0;
  uint64_t working = 0;  // lanes

  [[nodiscard]] const Visit* visit_of(uint32_t warp) const;
};

struct LineRounds {
  std::vector<Round> rounds;
  bool diverges = false;
  bool selects = false;  // it has a selp and no branch
};

// For each line that some warp reaches.
std::map<int, LineRounds> find_rounds(const trace::Launch& launch);

}  // namespace warpwalk::analysis
