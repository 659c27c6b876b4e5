// Places for a graph that has none: each connected part gets a shape, then its share of the stage.
#include <algorithm>
#include <cmath>
#include <span>

#include "input/edges.hpp"
#include "input/plane.hpp"
#include "input/spread.hpp"
#include "input/springs.hpp"

namespace warpwalk::input {
namespace {

constexpr int most_shaped_nodes = 4096;

struct Part {
  std::vector<int> nodes;  // their numbers in the whole graph
  Graph graph;
};

Graph without_directions_or_loops(const Graph& graph) {
  std::vector<Edge> edges;
  for (int node = 0; node < graph.nodes(); ++node) {
    for (int e = graph.first[node]; e < graph.first[node + 1]; ++e) {
      if (graph.edges[e] != node) edges.push_back({node, graph.edges[e]});
    }
  }
  return graph_of(graph.nodes(), edges, false);
}

// Largest first. Each part's nodes are numbered in the order that a breadth-first search finds
// them.
std::vector<Part> connected_parts(const Graph& graph) {
  std::vector<Part> parts;
  std::vector<int> number(graph.nodes(), -1);
  for (int root = 0; root < graph.nodes(); ++root) {
    if (number[root] >= 0) continue;
    number[root] = 0;
    std::vector<int> nodes = {root};
    std::vector<Edge> edges;
    for (int i = 0; i < std::ssize(nodes); ++i) {
      for (int e = graph.first[nodes[i]]; e < graph.first[nodes[i] + 1]; ++e) {
        int& next = number[graph.edges[e]];
        if (next < 0) {
          next = static_cast<int>(nodes.size());
          nodes.push_back(graph.edges[e]);
        }
        edges.push_back({i, next});
      }
    }
    parts.push_back({nodes, graph_of(static_cast<int>(nodes.size()), edges, true)});
  }
  std::ranges::stable_sort(parts, std::greater{}, [](const Part& p) { return p.nodes.size(); });
  return parts;
}

// Turns the principal axis level, with the first node on the left.
void turn_level(std::vector<Point>& points) {
  Point mean;
  const auto count = static_cast<float>(points.size());
  for (const auto [x, y] : points) mean = {mean.x + x / count, mean.y + y / count};
  float stretch = 0;
  float shear = 0;
  for (auto& [x, y] : points) {
    x -= mean.x;
    y -= mean.y;
    stretch += x * x - y * y;
    shear += 2 * x * y;
  }
  const float angle = std::atan2(shear, stretch) / 2;
  const float c = std::cos(angle);
  const float s = std::sin(angle);
  const float flip = c * points[0].x + s * points[0].y > 0 ? -1 : 1;
  for (Point& p : points) p = {flip * (c * p.x + s * p.y), c * p.y - s * p.x};
}

void place_part(const Part& part, Box box, std::vector<Point>& places) {
  std::vector<Point> points = settle_springs(part.graph);
  turn_level(points);
  if (box.height > 1.5F * box.width) {
    for (Point& point : points) std::swap(point.x, point.y);
  }
  const float margin = std::min(box.width, box.height) / (2 + 2 * std::sqrt(std::ssize(points)));
  fit(points,
      {box.left + margin, box.top + margin, box.width - 2 * margin, box.height - 2 * margin});
  for (size_t i = 0; i < points.size(); ++i) places[part.nodes[i]] = points[i];
}

// A treemap: halves the parts by their nodes, and cuts the box's longer side in proportion.
void share_out(std::span<const Part> parts, size_t nodes, Box box, std::vector<Point>& places) {
  if (parts.size() == 1) return place_part(parts[0], box, places);
  size_t count = 0;
  size_t taken = 0;
  while (count + 1 < parts.size() && 2 * taken < nodes) taken += parts[count++].nodes.size();
  const float share = static_cast<float>(taken) / static_cast<float>(nodes);
  Box rest = box;
  if (box.width >= box.height) {
    box.width *= share;
    rest.left += box.width;
    rest.width -= box.width;
  } else {
    box.height *= share;
    rest.top += box.height;
    rest.height -= box.height;
  }
  share_out(parts.first(count), taken, box, places);
  share_out(parts.subspan(count), nodes - taken, rest, places);
}

}  // namespace

std::vector<Point> lay_out(const Graph& graph) {
  if (!graph.places.empty() || graph.nodes() < 1) return graph.places;
  if (graph.nodes() > most_shaped_nodes) return lattice(graph.nodes());
  const Box stage{.width = stage_aspect};
  std::vector<Point> places(graph.nodes());
  const Graph plain = without_directions_or_loops(graph);
  share_out(connected_parts(plain), places.size(), stage, places);
  fit(places, stage);
  spread(places, plain);
  fit(places);
  return places;
}

}  // namespace warpwalk::input
