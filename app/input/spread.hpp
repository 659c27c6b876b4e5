// Making room between the nodes of a drawing.
#pragma once

#include <vector>

#include "input/graph.hpp"

namespace warpwalk::input {

// Moves crowded points apart. They lie on the stage, `stage_aspect` wide and 1 high, and stay on
// it. `graph` is undirected; if it is small, they also step off the edges of other nodes.
void spread(std::vector<Point>& points, const Graph& graph);

}  // namespace warpwalk::input
