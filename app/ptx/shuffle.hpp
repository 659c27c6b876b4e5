// Which lane a shuffle reads.
#pragma once

#include <optional>

#include "ptx/program.hpp"

namespace warpwalk::ptx {

// `b` and `c` are the instruction's second and third inputs. Nothing where the source is out of
// range: the lane then reads its own value.
inline std::optional<int> shuffle_source(const Instruction& in, int lane, uint64_t b, uint64_t c) {
  const int distance = static_cast<int>(b & 31);
  const int segment = static_cast<int>((c >> 8) & 31);
  const int bound = (lane & segment) | (static_cast<int>(c & 31) & ~segment);
  int source = (lane & segment) | (distance & ~segment);
  if (in.has(Mod::up)) source = lane - distance;
  if (in.has(Mod::down)) source = lane + distance;
  if (in.has(Mod::bfly)) source = lane ^ distance;
  if (in.has(Mod::up) ? source < bound : source > bound) return std::nullopt;
  return source;
}

}  // namespace warpwalk::ptx
