// Making room between the nodes of a drawing.
#pragma once

#include <vector>

#include "input/graph.hpp"

namespace warpwalk::input {

// Moves crowded points apart. They lie on the stage, `stage_aspect` wide and 1 high, and stay on
// it.
void spread(std::vector<Point>& points);

}  // namespace warpwalk::input
