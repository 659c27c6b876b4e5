// Counts events one at a time, so that an engine can count a run too long to keep.
#pragma once

#include "analysis/counters.hpp"

namespace warpwalk::analysis {

// What the counting remembers of one warp.
struct WarpTally {
  std::vector<LaneMask> loaded;         // for each register, the lanes whose value came from memory
  std::vector<LaneMask> loaded_locals;  // and for each word of local memory
  std::array<uint64_t, warp_size> barriers{};
};

// And of its block.
struct BlockTally {
  uint64_t barriers = 0;
};

class Tally {
 public:
  // The program must outlive it.
  explicit Tally(const ptx::Program& program);

  [[nodiscard]] WarpTally start_warp() const;
  // Takes each warp's events in order. `addresses` matter only where the event touches memory.
  void add(const trace::Event& event, const Lanes& addresses, WarpTally& warp, BlockTally& block,
           Counters& into) const;

 private:
  const ptx::Program& program_;
  std::vector<uint8_t> operations_;  // what each instruction counts as, if it works on loaded data
};

// Of the warps that the launch kept.
Counters count(const trace::Launch& launch);

}  // namespace warpwalk::analysis
