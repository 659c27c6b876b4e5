// The 32 lanes of a warp: sets of them, and one value for each.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace warpwalk {

inline constexpr int warp_size = 32;

using LaneMask = uint32_t;
using Lanes = std::array<uint64_t, warp_size>;

inline constexpr LaneMask all_lanes = ~LaneMask{0};

constexpr LaneMask lane_bit(int lane) { return LaneMask{1} << lane; }
constexpr bool has_lane(LaneMask mask, int lane) { return ((mask >> lane) & 1) != 0; }
constexpr int first_lane(LaneMask mask) { return std::countr_zero(mask); }
constexpr int count_lanes(LaneMask mask) { return std::popcount(mask); }
constexpr LaneMask lowest_lanes(int count) {
  return count >= warp_size ? all_lanes : lane_bit(count) - 1;
}

// for (int lane : EachLane{mask})
struct EachLane {
  LaneMask mask;

  [[nodiscard]] constexpr EachLane begin() const { return *this; }
  [[nodiscard]] static constexpr EachLane end() { return {0}; }
  constexpr int operator*() const { return first_lane(mask); }
  constexpr void operator++() { mask &= mask - 1; }
  constexpr bool operator==(const EachLane&) const = default;
};

}  // namespace warpwalk
