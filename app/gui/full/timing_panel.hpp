// A run's time, its bandwidth against a copy's, and its place on a roofline.
#pragma once

#include "gui/ui.hpp"
#include "lesson/timing.hpp"

namespace warpwalk::gui {

// Nothing stands for a timing that is still to come.
void draw_timing(const Ui& ui, Rect rect, const std::optional<Result<lesson::Timing>>& timing,
                 std::string_view unit);

}  // namespace warpwalk::gui
