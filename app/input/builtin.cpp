// The built-in graphs.
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "base/text.hpp"
#include "input/edges.hpp"
#include "input/plane.hpp"

namespace warpwalk::input {
namespace {

Graph placed(const std::vector<Edge>& edges, std::vector<Point> places) {
  Graph graph = graph_of(static_cast<int>(places.size()), edges, false);
  fit(places);
  graph.places = std::move(places);
  return graph;
}

Graph grid(int nodes) {
  const int columns = lattice_columns(nodes);
  std::vector<Edge> edges;
  for (int node = 0; node < nodes; ++node) {
    if (node % columns > 0) edges.push_back({node - 1, node});
    if (node >= columns) edges.push_back({node - columns, node});
  }
  return placed(edges, lattice(nodes));
}

// Leaves take even steps from left to right, and each parent stands midway above its children.
void place_in_rows(std::vector<Point>& places, size_t node, float depth, float& next_leaf) {
  const size_t left = 2 * node + 1;
  const size_t right = std::min(left + 1, places.size() - 1);
  for (size_t child = left; child <= right; ++child) {
    place_in_rows(places, child, depth + 1, next_leaf);
  }
  places[node] = {left > right ? next_leaf++ : (places[left].x + places[right].x) / 2, depth};
}

// A row for each level while the leaves fit in one; then an H-tree, which fills the stage evenly.
Graph tree(int nodes) {
  std::vector<Edge> edges;
  std::vector<Point> places(nodes);
  for (int node = 1; node < nodes; ++node) {
    const int parent = (node - 1) / 2;
    const int depth = std::bit_width(static_cast<unsigned>(parent + 1)) - 1;
    Point& place = places[node] = places[parent];
    (depth % 2 == 0 ? place.x : place.y) += std::ldexp(node % 2 == 1 ? -1.0F : 1.0F, -depth / 2);
    edges.push_back({parent, node});
  }
  if (float next_leaf = 0; nodes < 64) place_in_rows(places, 0, 0, next_leaf);
  return placed(edges, std::move(places));
}

// The leaves lie on a ring while they fit on one; then like the seeds of a sunflower.
Graph star(int nodes) {
  using std::numbers::phi, std::numbers::pi;
  const bool on_ring = nodes <= 65;
  std::vector<Edge> edges;
  std::vector<Point> places(nodes);
  for (int leaf = 1; leaf < nodes; ++leaf) {
    double angle = 2 * pi * (leaf - 1) / (on_ring ? nodes - 1 : phi);
    // Evens out the spacing on a ring that the stage stretches into an ellipse.
    if (on_ring) angle += 0.2 * std::sin(2 * angle);
    const double radius = on_ring ? 1 : std::sqrt(leaf + nodes / 32.0);
    places[leaf] = {static_cast<float>(-radius * std::cos(angle)),
                    static_cast<float>(-radius * std::sin(angle))};
    edges.push_back({0, leaf});
  }
  return placed(edges, std::move(places));
}

// A shaken lattice, cut into triangles, less one edge in ten, with its nodes numbered at random.
// The standard fixes mt19937's output but not its distributions or shuffle, so those go unused.
Graph random_mesh(int nodes) {
  std::mt19937 engine(1);
  const auto below = [&](int limit) { return static_cast<int>(engine() % limit); };
  std::vector<int32_t> node_at(nodes);
  std::iota(node_at.begin(), node_at.end(), 0);
  for (int cell = nodes - 1; cell > 1; --cell) std::swap(node_at[cell], node_at[1 + below(cell)]);

  const int columns = lattice_columns(nodes);
  std::vector<Edge> edges;
  std::vector<Point> places(nodes);
  const auto link = [&](int a, int b, bool surely = false) {
    if (surely || below(10) > 0) edges.push_back({node_at[a], node_at[b]});
  };
  for (int cell = 0; cell < nodes; ++cell) {
    const int row = cell / columns;
    const int column = cell % columns;
    places[node_at[cell]] = {static_cast<float>(100 * column + below(56)),
                             static_cast<float>(100 * row + below(56))};
    // One sure edge to an earlier cell keeps the graph connected.
    const bool by_left = row == 0 || (column > 0 && below(2) == 0);
    if (column > 0) link(cell - 1, cell, by_left);
    if (row > 0) link(cell - columns, cell, !by_left);
    if (row > 0 && column > 0) {
      const int lean = below(2);
      link(cell - columns - lean, cell - 1 + lean);
    }
  }
  return placed(edges, std::move(places));
}

struct Maker {
  const char* name;
  const char* label;
  Graph (*make)(int nodes);  // null for a file in assets/graphs
};

constexpr std::array<Maker, 5> makers = {{{"karate", "Karate club", nullptr},
                                          {"grid", "Grid", grid},
                                          {"tree", "Binary tree", tree},
                                          {"star", "Star", star},
                                          {"random", "Random", random_mesh}}};

}  // namespace

const std::vector<BuiltinGraph>& builtin_graphs() {
  static const std::vector<BuiltinGraph> graphs = [] {
    std::vector<BuiltinGraph> all;
    all.reserve(makers.size());
    for (const Maker& maker : makers)
      all.push_back({maker.name, maker.label, maker.make != nullptr});
    return all;
  }();
  return graphs;
}

Result<Graph> builtin_graph(std::string_view name, int nodes) {
  const Maker* maker = find_named(makers, name);
  if (maker == nullptr) return fail("{}", unknown_choice("graph", name, names_of(makers)));
  if (maker->make == nullptr) {
    return read_graph(data_folder() / "assets" / "graphs" / say("{}.txt", name), false);
  }
  if (nodes < 1) return fail("a graph needs at least 1 node, not {}", nodes);
  if (nodes > most_nodes) return too_many_nodes({}, nodes);
  return maker->make(nodes);
}

}  // namespace warpwalk::input
