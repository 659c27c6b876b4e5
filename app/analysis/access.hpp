// What one warp's load or store costs: sectors in global memory, wavefronts in shared memory.
#pragma once

#include "trace/warp.hpp"

namespace warpwalk::analysis {

inline constexpr int sector_bytes = 32;
inline constexpr int bank_count = 32;
inline constexpr int bank_bytes = 4;

// The lanes of one instruction that go to one space. Each address is a multiple of `bytes`.
struct Access {
  LaneMask lanes = 0;
  int bytes = 0;
  bool load = false;
  Lanes addresses{};
};

// The lanes of `done` that reach `space`, which is global, shared or local. A generic address is
// settled lane by lane; constant memory and parameters belong to none of the three.
Access access_in(ptx::Space space, const ptx::Instruction& in, LaneMask done,
                 const Lanes& addresses);
// The addresses of a recorded load, store or atomic, as the instruction saw them.
Lanes addresses_of(const trace::Warp& warp, uint32_t event, const ptx::Instruction& in);

int count_sectors(const Access& access);

// How shared memory serves an access. Wide accesses go in groups of lanes, one after another, and
// within a group each bank gives one word a wavefront.
struct Service {
  int group_lanes = warp_size;
  int groups = 0;  // that have a lane in the access
  int wavefronts = 0;
  std::array<uint8_t, warp_size> wavefront_of{};  // of each lane, from 0

  [[nodiscard]] int conflicts() const { return wavefronts - groups; }
};

Service serve(const Access& access);

}  // namespace warpwalk::analysis
