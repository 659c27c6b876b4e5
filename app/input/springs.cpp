#include "input/springs.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/fruchterman_reingold.hpp>
#include <boost/graph/topology.hpp>
#include <cmath>
#include <random>

namespace warpwalk::input {
namespace {

using Network = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
using Plane = boost::rectangle_topology<>;
using Positions = std::vector<Plane::point_type>;

constexpr int rounds = 100;
constexpr int most_repelling = 40;   // for each node in each round
constexpr int most_pushes = 64'000;  // in each round
constexpr int most_springs = 50'000;

// A dense graph gets a sample of its edges, and each node's first.
Network network_of(const Graph& graph) {
  Network network(graph.nodes());
  const int stride = 1 + static_cast<int>(graph.edges.size() / 2 / most_springs);
  for (int node = 0; node < graph.nodes(); ++node) {
    for (int e = graph.first[node]; e < graph.first[node + 1]; e += stride) {
      if (graph.edges[e] < node) boost::add_edge(graph.edges[e], node, network);
    }
  }
  return network;
}

std::vector<int> hops_from(const Network& network, size_t source) {
  std::vector<int> hops(num_vertices(network));
  std::vector<boost::default_color_type> colors(hops.size());
  const auto record = boost::record_distances(hops.data(), boost::on_tree_edge());
  boost::breadth_first_search(
      network, source, boost::visitor(boost::make_bfs_visitor(record)).color_map(colors.data()));
  return hops;
}

// Forces untangle a large graph poorly, so it starts untangled: four nodes far from each other
// become the ends of the axes, and each node lies by its hops to them.
Positions first_guess(const Network& network, std::mt19937& engine) {
  std::vector<std::vector<int>> hops;
  std::vector<int> nearest = hops_from(network, 0);
  for (int end = 0; end < 4; ++end) {
    hops.push_back(hops_from(network, std::ranges::max_element(nearest) - nearest.begin()));
    if (end == 0) nearest = hops[0];
    std::ranges::transform(nearest, hops[end], nearest.begin(), std::ranges::min);
    // Among equals, the next end is the one furthest from the last.
    for (size_t node = 0; end == 2 && node < nearest.size(); ++node) {
      nearest[node] += hops[end][node];
    }
  }
  const double length = 1 + std::ranges::max(hops[0]);
  const auto shake = [&] { return static_cast<double>(engine()) / 0x1p32; };
  Positions positions(nearest.size());
  for (size_t node = 0; node < positions.size(); ++node) {
    positions[node][0] = (hops[0][node] - hops[1][node] + shake()) / length;
    positions[node][1] = (hops[2][node] - hops[3][node] + shake()) / length;
  }
  return positions;
}

// The length of spring at which pushes and pulls balance with the graph at its present size.
double balanced_length(const Network& network, const Positions& positions, const Plane& plane) {
  double cubes = 0;
  for (const auto edge : boost::make_iterator_range(edges(network))) {
    cubes += std::pow(plane.distance(positions[edge.m_source], positions[edge.m_target]), 3);
  }
  const auto nodes = static_cast<double>(positions.size());
  return std::cbrt(2 * cubes / (nodes * (nodes - 1)));
}

}  // namespace

std::vector<Point> settle_springs(const Graph& graph) {
  const int nodes = graph.nodes();
  if (nodes == 1) return {{0, 0}};
  if (nodes == 2) return {{0, 0}, {1, 0}};
  std::mt19937 engine(1);
  const Network network = network_of(graph);
  const Plane plane(-4, -4, 4, 4);
  Positions positions = first_guess(network, engine);
  const double length = balanced_length(network, positions, plane);

  // In a large graph each node is pushed by a sample of the others, and that much harder.
  const int repelling = std::min({nodes - 1, most_repelling, 1 + most_pushes / nodes});
  const double push = length * length * (nodes - 1) / repelling;
  const auto pairs = [&](const Network&, auto apply) {
    for (int i = 1; i <= repelling; ++i) {
      const size_t offset = repelling == nodes - 1 ? i : 1 + engine() % (nodes - 1);
      for (int node = 0; node < nodes; ++node) apply((node + offset) % nodes, node);
    }
  };
  const auto repel = [&](auto, auto, double, double distance, const Network&) {
    return push / std::max(distance, 0.05);
  };
  const auto attract = [&](auto, double, double distance, const Network&) {
    return distance * distance / length;
  };
  std::vector<Plane::point_difference_type> moves(nodes);
  boost::fruchterman_reingold_force_directed_layout(
      network, positions.data(), plane, attract, repel, pairs,
      boost::linear_cooling<double>(rounds, 1 / std::sqrt(nodes)), moves.data());

  std::vector<Point> points;
  points.reserve(nodes);
  for (const auto& at : positions) {
    points.push_back({static_cast<float>(at[0]), static_cast<float>(at[1])});
  }
  return points;
}

}  // namespace warpwalk::input
