// The Memory view's drawing of one access: lanes above, memory below, and wires between.
#pragma once

#include <algorithm>

#include "explain/access_story.hpp"
#include "gui/ui.hpp"

namespace warpwalk::gui::memory {

struct Figure {
  const Ui& ui;
  const explain::AccessStory& story;
  Rect lanes;    // their row, right of the labels
  float left;    // where the labels start
  float played;  // how many wavefronts, or 0 to 1 for global memory
  std::optional<int> hovered_lane;

  [[nodiscard]] float pitch() const { return lanes.w / warp_size; }
  [[nodiscard]] Colour hue() const {
    return story.map.access.load ? ui.palette.read : ui.palette.write_edge;
  }
  // From 0, before its wires set out, to 1, when they have arrived.
  [[nodiscard]] float arrival(int wavefront) const {
    return std::clamp((played - static_cast<float>(wavefront)) / 0.7F, 0.0F, 1.0F);
  }
  // While the pointer is on a lane or a unit, the others' wires stand back.
  [[nodiscard]] LaneMask lit(const analysis::Unit* hovered) const;

  void label(float y, std::string_view text) const;
  void wire(int lane, Point to, float part, Colour colour, bool dashed) const;
  void tip(size_t unit) const;
};

enum class Swatch : uint8_t { read, written, broadcast, hazard, wasted };

void draw_swatch(const Ui& ui, Rect box, Swatch swatch);
// Cuts an entry from the right of `row`, if it fits.
void draw_key(const Ui& ui, Rect& row, Swatch swatch, std::string_view label);

// `rect` lies under the lanes, and is as wide. Each adds its keys to the legend.
void draw_banks(const Figure& figure, Rect rect, Rect& legend);
void draw_sectors(const Figure& figure, Rect rect, Rect& legend);

}  // namespace warpwalk::gui::memory
