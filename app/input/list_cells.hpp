// Cutting a list of numbers into cells, and finding the lists that could be cut in two ways.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace warpwalk::input {

struct Cell {
  std::string_view text;  // without its quotes
  std::string_view gap;   // the separators and line ends between the cell before and this one
  int line = 0;
};

// Leaves out empty cells, which show in the gaps, and comments that start with "# ".
std::vector<Cell> cut_into_cells(std::string_view text);

// The cells are one row or one column with no holes, and none is part of a number such as 1,5 or
// 12 000. A `wrapped` row may go on over several lines.
Result<> check_shape(std::span<const Cell> cells, bool wrapped, const std::string& file);

}  // namespace warpwalk::input
