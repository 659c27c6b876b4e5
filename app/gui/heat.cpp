// The counters in the code panes: their margins, their tooltips, and the table that chooses one.
#include <algorithm>

#include "base/text.hpp"
#include "gui/panes.hpp"

namespace warpwalk::gui {

using analysis::all_counters;
using analysis::CounterInfo;

void draw_heat(const Ui& ui, Rect margin, uint64_t count, uint64_t most) {
  if (count == 0) return;
  const float share = static_cast<float>(count) / static_cast<float>(std::max(most, count));
  ui.box({margin.x, margin.y + margin.h * 0.2F, std::max(2.0F, margin.w * share), margin.h * 0.6F},
         faded(ui.palette.muted, 0.25F + 0.55F * share), 1);
}

void add_counter_lines(const analysis::Counters& counters, std::vector<TipLine>& lines) {
  for (const CounterInfo& info : all_counters()) {
    if (counters[info.counter] != 0)
      lines.push_back({with_commas(counters[info.counter]), std::string(info.label)});
  }
}

void draw_heat_menu(const Ui& ui, Rect& heading, Walk& walk) {
  const Point corner{heading.right(), heading.bottom() + ui.px(6)};
  const bool open = ui.link(
      heading, "heat", say("Margin: {}", all_counters()[static_cast<size_t>(walk.heat)].label));
  const float height = ui.px(30);
  const Rect box{corner.x - ui.px(520), corner.y, ui.px(520),
                 height * static_cast<float>(all_counters().size() + 1) + ui.px(24)};
  if (!ui.popup("heat", open, box)) return;
  Rect rest = box.inset(ui.px(12));
  const auto draw_row = [&](Rect row, std::string_view label, const std::string& step,
                            const std::string& run, Style style) {
    ui.text({row.x + ui.px(8), row.middle().y}, label, style);
    ui.text({row.right() - ui.px(128), row.middle().y}, step, style, 1);
    ui.text({row.right() - ui.px(8), row.middle().y}, run, style, 1);
  };
  draw_row(cut_top(rest, height), "Counted from the trace", "This phase", "Whole run",
           ui.small(ui.palette.dim));
  const analysis::Counts& counts = walk.run().counts;
  for (const CounterInfo& info : all_counters()) {
    const Rect row = cut_top(rest, height);
    const Touch touch = ui.area(say("heat:{}", info.name), row);
    if (touch.clicked) walk.heat = info.counter;
    if (touch.hovered) ui.tip(std::string(info.help));
    if (touch.hovered || walk.heat == info.counter) ui.box(row, ui.palette.current, 5);
    draw_row(row, info.label,
             with_commas(counts.by_phase[walk.session.view().phase()][info.counter]),
             with_commas(counts.total[info.counter]),
             {ui.px(20), walk.heat == info.counter ? ui.palette.text : ui.palette.muted});
  }
  ImGui::EndPopup();
}

}  // namespace warpwalk::gui
