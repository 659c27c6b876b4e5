#include "input/plane.hpp"

namespace warpwalk::input {

std::vector<Point> lay_out(const Graph& graph) {
  return graph.places.empty() ? lattice(graph.nodes()) : graph.places;
}

}  // namespace warpwalk::input
