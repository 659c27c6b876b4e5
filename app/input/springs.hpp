// The shape of one connected graph, from forces between its nodes.
#pragma once

#include <vector>

#include "input/graph.hpp"

namespace warpwalk::input {

// `graph` is undirected and connected, with no self-loops. The result may have any scale and angle.
std::vector<Point> settle_springs(const Graph& graph);

}  // namespace warpwalk::input
