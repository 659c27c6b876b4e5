// Finding where the edges of a table start, and which columns hold their ends.
#pragma once

#include "input/rows.hpp"

namespace warpwalk::input {

struct Columns {
  int first_line = 0;  // of the edges; titles and the header come before it
  size_t from = 0;
  size_t to = 1;
  size_t width = 2;
  bool headed = false;
};

// `rows` is at the start of the file.
Result<Columns> find_columns(Rows rows);

}  // namespace warpwalk::input
