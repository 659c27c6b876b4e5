// The caption under the picture, and the row of figures under that.
#include "gui/panes.hpp"

namespace warpwalk::gui {

void StoryPane::update(const Walk& walk) {
  if (std::exchange(version_, walk.session.version()) == walk.session.version()) return;
  caption_ = lesson::caption(walk.session.view());
  readouts_ = lesson::readouts(walk.session.view());
}

void StoryPane::draw_caption(const Ui& ui, Rect rect, const Walk& walk) const {
  const Clip clip(rect);
  ui.paragraph(cut_top(rect, ui.px(38)), caption_.headline, {ui.px(35), ui.palette.text});
  cut_top(rect, ui.px(6));
  const bool refused = !walk.error.empty();
  ui.paragraph(rect, refused ? walk.error : caption_.detail,
               {ui.px(25), refused ? ui.palette.hazard : ui.palette.muted});
}

void StoryPane::draw_readouts(const Ui& ui, Rect rect) const {
  if (readouts_.empty()) return;
  ui.panel(rect);
  cut_left(rect, ui.px(24));
  const auto value_style = [&](const lesson::Readout& readout) {
    return Style{ui.px(34), readout.alarming ? ui.palette.hazard : ui.palette.text, Face::bold};
  };
  // Equal columns, so that nothing moves between steps; the last has the longest label.
  const float last =
      std::min(ui.width(readouts_.back().label, ui.small(0)) + ui.px(24), rect.w / 2);
  const float others = std::max(1.0F, static_cast<float>(readouts_.size()) - 1);
  const float pitch = std::min(rect.w / (others + 1), (rect.w - last) / others);
  for (const lesson::Readout& readout : readouts_) {
    const Rect cell = cut_left(rect, &readout == &readouts_.back() ? rect.w : pitch);
    Style style = value_style(readout);
    while (ui.width(readout.value, style) > cell.w - ui.px(28) && style.size > ui.px(18))
      style.size -= 2;
    ui.text({cell.x, cell.y + cell.h * 0.38F}, ui.fitted(readout.value, style, cell.w - ui.px(8)),
            style);
    ui.text({cell.x, cell.y + cell.h * 0.72F},
            ui.fitted(readout.label, ui.small(0), cell.w - ui.px(8)), ui.small(ui.palette.muted));
  }
}

}  // namespace warpwalk::gui
