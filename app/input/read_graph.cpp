#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "input/edges.hpp"

namespace warpwalk::input {

Result<Graph> read_graph(const Path& path, bool directed) {
  const std::string text = TRY(read_text(path));
  std::vector<Edge> edges;
  int nodes = 0;
  for (const std::string_view line : split(text, '\n')) {
    Edge edge;
    if (!(std::istringstream(std::string(line)) >> edge.from >> edge.to)) continue;
    edges.push_back(edge);
    nodes = std::max({nodes, edge.from + 1, edge.to + 1});
  }
  return graph_of(nodes, edges, directed);
}

}  // namespace warpwalk::input
