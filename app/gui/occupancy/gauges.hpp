// One SM as four bars, one for each thing that a block takes, with the arithmetic under each.
#pragma once

#include "analysis/occupancy.hpp"
#include "gui/ui.hpp"

namespace warpwalk::gui {

void draw_gauges(const Ui& ui, Rect rect, const analysis::Occupancy& fit);
// At the right of `row`, as far as it fits.
void draw_gauge_legend(const Ui& ui, Rect row);

}  // namespace warpwalk::gui
