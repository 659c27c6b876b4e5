// Graphs for lessons to walk: the built-in ones, and users' files.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace warpwalk::input {

struct Point {
  float x = 0;
  float y = 0;
};

// Nodes are numbered from 0. An undirected edge is stored in both directions.
struct Graph {
  std::vector<int32_t> first;      // node u's edges are edges[first[u] .. first[u + 1])
  std::vector<int32_t> edges;      // rising within each node, with no repeats
  std::vector<std::string> names;  // what the file calls each node; empty if that is its number
  std::vector<Point> places;  // from 0 to 1 on both axes; empty where there are no natural ones

  [[nodiscard]] int nodes() const { return static_cast<int>(first.size()) - 1; }
};

struct BuiltinGraph {
  std::string name;
  std::string label;
  bool sized = false;  // takes a number of nodes
};

const std::vector<BuiltinGraph>& builtin_graphs();

// A sized graph has exactly `nodes` nodes, from 1 up. Other graphs ignore the number.
Result<Graph> builtin_graph(std::string_view name, int nodes);

// `directed` applies to edge lists and CSV. The other formats say for themselves.
Result<Graph> read_graph(const Path& path, bool directed);

// Where to draw each node, from 0 to 1 on both axes: the graph's own places, or else computed.
std::vector<Point> lay_out(const Graph& graph);

}  // namespace warpwalk::input
