// The shape of a launch, and what follows from it for each thread.
#pragma once

#include <array>

#include "base/lanes.hpp"
#include "ptx/program.hpp"

namespace warpwalk::trace {

using Dim3 = std::array<uint64_t, 3>;

// Blocks and threads are numbered with x fastest.
struct Shape {
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  uint64_t shared_bytes = 0;  // extern shared memory

  [[nodiscard]] uint64_t blocks() const { return grid[0] * grid[1] * grid[2]; }
  [[nodiscard]] uint32_t block_threads() const { return block[0] * block[1] * block[2]; }
  [[nodiscard]] uint32_t block_warps() const { return (block_threads() + 31) / warp_size; }
  // The lanes of a block's warp that have a thread.
  [[nodiscard]] LaneMask lanes_of(uint32_t warp) const {
    return lowest_lanes(static_cast<int>(block_threads() - warp * warp_size));
  }
};

// Refuses, with the reason, a launch that no card would take.
Result<> check_shape(const Shape& shape, const ptx::Program& program);

// A special register's value. The clocks depend on no shape, and are 0 here.
uint64_t special_value(ptx::Special special, const Shape& shape, uint64_t block, uint32_t thread);

}  // namespace warpwalk::trace
