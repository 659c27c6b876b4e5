// The choice of Walk::architecture, which the SASS pane and the Occupancy lens share.
#pragma once

#include "gui/ui.hpp"
#include "gui/walk.hpp"

namespace warpwalk::gui {

// "sm_90 Hopper", or "sm_90 NVIDIA H200" for the card at hand.
std::string architecture_title(const Walk& walk);

// The small arrow that marks a button which opens a menu, at the button's right end.
void draw_menu_arrow(const Ui& ui, Rect button);

// Opens beside `button` if `open` is set. Its rows are named "architecture:90", and
// "architecture:0" for the card.
void draw_architecture_menu(const Ui& ui, const char* name, bool open, Rect button, Walk& walk);

}  // namespace warpwalk::gui
