#include "input/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "input/plane.hpp"

namespace warpwalk::input {
namespace {

constexpr int most_rounds = 120;
constexpr int most_moves = 200'000;  // of all points in all rounds
constexpr int edge_rounds = 60;      // the first ones, so that room between nodes has the last word
constexpr size_t most_cleared_edges = 600;

// Moves two points until they are `room` apart. Points on one spot part at the angle given.
bool part(Point& a, Point& b, float room, float angle) {
  const float dx = b.x - a.x;
  const float dy = b.y - a.y;
  if (dx * dx + dy * dy >= 0.98F * room * room) return false;
  const float distance = std::hypot(dx, dy);
  const Point along = distance > 1e-6F ? Point{dx / distance, dy / distance}
                                       : Point{std::cos(angle), std::sin(angle)};
  const float step = (room - distance) / 2;
  a = {a.x - step * along.x, a.y - step * along.y};
  b = {b.x + step * along.x, b.y + step * along.y};
  return true;
}

// A sweep from left to right, so that each point meets only those near it.
bool part_all(std::vector<Point>& points, std::vector<int>& order, float room) {
  std::ranges::sort(order, {}, [&](int i) { return std::pair(points[i].x, i); });
  bool moved = false;
  for (auto a = order.begin(); a != order.end(); ++a) {
    for (auto b = a + 1; b != order.end() && points[*b].x - points[*a].x < 2 * room; ++b) {
      moved |= part(points[*a], points[*b], room, static_cast<float>(*a + *b));
    }
  }
  return moved;
}

// An edge that passes under a node seems to end there. The node and the edge both give way.
void clear_edge(Point& a, Point& b, Point& node, float room) {
  const Point along{b.x - a.x, b.y - a.y};
  const float square = along.x * along.x + along.y * along.y;
  const float ahead = (node.x - a.x) * along.x + (node.y - a.y) * along.y;
  const float beside = (node.y - a.y) * along.x - (node.x - a.x) * along.y;
  if (ahead <= 0 || ahead >= square || beside * beside >= room * room * square) return;
  const float step = 0.4F * (std::copysign(room * std::sqrt(square), beside) - beside) / square;
  const auto move = [&](Point& point, float share) {
    point = {point.x - share * step * along.y, point.y + share * step * along.x};
  };
  move(node, 1);
  move(a, ahead / square - 1);
  move(b, -ahead / square);
}

void clear_edges(std::vector<Point>& points, const Graph& graph, float room) {
  for (int from = 0; from < graph.nodes(); ++from) {
    for (int e = graph.first[from]; e < graph.first[from + 1]; ++e) {
      const int to = graph.edges[e];
      for (int node = 0; to < from && node < graph.nodes(); ++node) {
        if (node != from && node != to) clear_edge(points[from], points[to], points[node], room);
      }
    }
  }
}

}  // namespace

void spread(std::vector<Point>& points, const Graph& graph) {
  const float room = std::min(0.2F, 0.55F * std::sqrt(stage_aspect / std::ssize(points)));
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  const bool small =
      graph.edges.size() <= most_cleared_edges && points.size() <= most_cleared_edges;
  const int rounds = std::min(most_rounds, most_moves / graph.nodes());
  for (int round = 0; round < rounds; ++round) {
    const bool clearing = small && round < edge_rounds;
    if (clearing) clear_edges(points, graph, 0.4F * room);
    if (!part_all(points, order, room) && !clearing) break;
    // Points bounce off the walls; stopping them there would pile them up in the corners.
    for (Point& point : points) {
      point.x = stage_aspect - std::abs(stage_aspect - std::abs(point.x));
      point.y = 1 - std::abs(1 - std::abs(point.y));
    }
  }
}

}  // namespace warpwalk::input
