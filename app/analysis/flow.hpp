// A kernel's basic blocks, and the lanes that went from each to the next.
#pragma once

#include "trace/trace.hpp"

namespace warpwalk::analysis {

// Instructions [begin, end). Lanes leave by falling into the next block, or by its jump.
struct BasicBlock {
  uint32_t begin = 0;
  uint32_t end = 0;
  bool falls = false;
  std::optional<uint32_t> jumps_to;  // a block
  int rail = 0;  // jumps that overlap and end in different blocks have different rails

  // Over the launch; a lane counts each time it passes.
  uint64_t fallen = 0;
  uint64_t jumped = 0;
  uint64_t passes = 0;  // of warps
  uint64_t splits = 0;
};

struct Flow {
  std::vector<BasicBlock> blocks;  // in the order of the code
  std::vector<uint32_t> block_of;  // each instruction
  int rails = 0;
};

Flow find_flow(const trace::Launch& launch);

// How a warp last left a block.
struct Passage {
  uint32_t event = 0;
  LaneMask fell = 0;
  LaneMask jumped = 0;
};

// For each block, among the warp's first `end` events.
std::vector<std::optional<Passage>> last_passages(const Flow& flow, const trace::Launch& launch,
                                                  uint32_t warp, uint32_t end);

}  // namespace warpwalk::analysis
