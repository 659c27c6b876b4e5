// The two plots of a formula scene.
#pragma once

#include "scene/canvas.hpp"

namespace warpwalk::scene {

// The standard normal curve, with the scene's named values marked on it.
void draw_bell(Canvas& canvas, Rect area);

// The scene's arrays over `across`, for elements [first, end). What the run has yet to compute is
// drawn faintly, so that the whole curve follows a slider at every step.
void draw_curves(Canvas& canvas, Rect area, uint64_t first, uint64_t end, uint64_t marked);

}  // namespace warpwalk::scene
