#include "input/spread.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "input/plane.hpp"

namespace warpwalk::input {
namespace {

constexpr int most_rounds = 120;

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

}  // namespace

void spread(std::vector<Point>& points) {
  const float room = std::min(0.2F, 0.55F * std::sqrt(stage_aspect / std::ssize(points)));
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  for (int round = 0; round < most_rounds && part_all(points, order, room); ++round) {
    // Points bounce off the walls; stopping them there would pile them up in the corners.
    for (Point& point : points) {
      point.x = stage_aspect - std::abs(stage_aspect - std::abs(point.x));
      point.y = 1 - std::abs(1 - std::abs(point.y));
    }
  }
}

}  // namespace warpwalk::input
