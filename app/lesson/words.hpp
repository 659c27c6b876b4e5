// What is said about a step: a lesson's words with their blanks filled in, or plain ones.
#pragma once

#include "lesson/view.hpp"

namespace warpwalk::lesson {

// Refuses a blank that is malformed or names nothing.
Result<> check_words(const Lesson& lesson, const Variant& variant);

struct Caption {
  std::string headline;
  std::string detail;
};

struct Readout {
  std::string value;
  std::string label;
  bool alarming = false;
};

Caption caption(const View& view);
std::vector<Readout> readouts(const View& view);
std::string timeline_label(const View& view);
// For the row that the phase adds to a ladder. Empty where the lesson gives none.
std::string row_label(const View& view);

}  // namespace warpwalk::lesson
