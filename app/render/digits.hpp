// How a group's values are written. As cells shrink, digits get fewer, then give way to shades.
#pragma once

#include <span>

#include "scene/frame.hpp"

namespace warpwalk::render {

inline constexpr float digit_width = 0.478F;  // of the monospace face's size

struct Lettering {
  float size = 0;    // 0 where digits do not fit
  float width = 0;   // that digits may take
  size_t room = 0;   // in characters
  int dropped = 0;   // digits that floats give up; above 0, large integers are abbreviated
  float lowest = 0;  // the ends of the scale of shades
  float highest = 0;
  float shading = 0;

  [[nodiscard]] float size_for(std::string_view text) const;
};

// One for each of the frame's groups. `values` are its slots.
std::vector<Lettering> plan_lettering(const scene::Frame& frame, std::span<const uint64_t> values,
                                      float scale);

// "…" where the value does not fit.
std::string digits_of(uint64_t bits, const scene::Group& group, const Lettering& lettering);

}  // namespace warpwalk::render
