// The numbers and names that a lesson's words may quote. Each is read from the trace.
#pragma once

#include "lesson/view.hpp"

namespace warpwalk::lesson {

struct Fact {
  std::string text;
  double number = 0;  // decides between singular and plural
};

// `name` is a fact, a parameter or a named value; `argument` is what stood in brackets after it.
// Nothing where the view has no such thing, as when the thread wrote no cell.
std::optional<Fact> look_up(const View& view, std::string_view name, std::string_view argument);

std::vector<std::string> fact_names();

}  // namespace warpwalk::lesson
