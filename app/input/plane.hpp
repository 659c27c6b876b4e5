// Geometry that the built-in graphs and the layout share.
#pragma once

#include <vector>

#include "input/graph.hpp"

namespace warpwalk::input {

// Width over height of the stage that places get stretched over.
inline constexpr float stage_aspect = 2.3F;

struct Box {
  float left = 0;
  float top = 0;
  float width = 1;
  float height = 1;
};

// Stretches each axis to fill the box. An axis on which all points agree goes to the middle.
void fit(std::vector<Point>& points, Box box = {});

// A lattice with about the stage's shape, filled row by row.
int lattice_columns(int nodes);
std::vector<Point> lattice(int nodes);

}  // namespace warpwalk::input
