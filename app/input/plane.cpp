#include "input/plane.hpp"

#include <algorithm>

namespace warpwalk::input {
namespace {

void fit_axis(std::vector<Point>& points, float Point::* axis, float start, float length) {
  const auto [low, high] = std::ranges::minmax(points, {}, axis);
  const float extent = high.*axis - low.*axis;
  for (Point& point : points) {
    point.*axis = start + length * (extent > 1e-4F ? (point.*axis - low.*axis) / extent : 0.5F);
  }
}

}  // namespace

void fit(std::vector<Point>& points, Box box) {
  if (points.empty()) return;
  fit_axis(points, &Point::x, box.left, box.width);
  fit_axis(points, &Point::y, box.top, box.height);
}

int lattice_columns(int nodes) {
  // The nearest whole number to sqrt(nodes / 2.5), in integers: the edges of graphs depend on it.
  int rows = 1;
  while (5 * (2 * rows + 1) * (2 * rows + 1) <= 8 * nodes) ++rows;
  // A full last row is worth one row fewer or more.
  for (const int tidy : {rows, rows - 1, rows + 1}) {
    if (tidy > 2 && nodes % tidy == 0 && nodes < 4 * tidy * tidy) return nodes / tidy;
  }
  return (nodes + rows - 1) / rows;
}

std::vector<Point> lattice(int nodes) {
  const int columns = lattice_columns(nodes);
  std::vector<Point> points(nodes);
  for (int node = 0; node < nodes; ++node) {
    const int row = node / columns;
    points[node] = {static_cast<float>(node % columns), static_cast<float>(row)};
  }
  fit(points);
  return points;
}

}  // namespace warpwalk::input
