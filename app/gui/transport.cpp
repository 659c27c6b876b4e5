// Back, play and next, the size of a step, and the timeline.
#include <algorithm>
#include <cmath>

#include "gui/panes.hpp"

namespace warpwalk::gui {
namespace {

// Each stretch of phases with one label gets it, where it fits. The present one always does.
void draw_labels(const Ui& ui, Rect row, const std::vector<lesson::Step>& steps, uint32_t present) {
  const float pitch = row.w / static_cast<float>(steps.size());
  const auto stretch_at = [&](size_t phase) {
    std::pair<size_t, size_t> stretch(phase, phase);
    while (stretch.first > 0 && steps[stretch.first - 1].label == steps[phase].label)
      --stretch.first;
    while (stretch.second < steps.size() && steps[stretch.second].label == steps[phase].label)
      ++stretch.second;
    return stretch;
  };
  const auto start_of = [&](size_t phase) { return row.x + pitch * static_cast<float>(phase); };
  const float width = ui.width(steps[present].label, ui.small(0));
  const float left = std::min(start_of(stretch_at(present).first), row.right() - width);
  ui.text({left, row.middle().y}, steps[present].label, ui.small(ui.palette.text));
  for (size_t first = 0, end = 0; first < steps.size() && pitch >= 1; first = end) {
    end = stretch_at(first).second;
    const float right = start_of(first) + ui.width(steps[first].label, ui.small(0)) + ui.px(6);
    if (right > start_of(end) || (right > left && start_of(first) < left + width + ui.px(6)))
      continue;
    ui.text({start_of(first), row.middle().y}, steps[first].label, ui.small(ui.palette.dim));
  }
}

void draw_timeline(const Ui& ui, Rect rect, Walk& walk) {
  const std::vector<lesson::Step>& steps = walk.run().steps;
  const auto count = static_cast<float>(steps.size());
  const Touch touch = ui.area("timeline", rect);
  const float pointed = std::clamp((Ui::pointer().x - rect.x) / rect.w, 0.0F, 0.99999F) * count;
  if (touch.held) {
    walk.playing = false;
    walk.session.scrub(static_cast<uint32_t>(pointed), pointed - std::floor(pointed));
  }
  if (touch.hovered) {
    const auto phase = static_cast<uint32_t>(pointed);
    std::vector<TipLine> lines = {
        {"", say("Step {} of {}  ·  {}", phase + 1, steps.size(), steps[phase].label), true}};
    add_counter_lines(walk.run().counts.by_phase[phase], lines);
    ui.tip(lines);
  }

  const lesson::View view = walk.session.view();
  draw_labels(ui, cut_top(rect, rect.h / 2), steps, view.phase());
  const float pitch = rect.w / count;
  const float gap = pitch < ui.px(8) ? 0 : std::min(ui.px(6), pitch / 5);
  const auto bar = [&](float from, float to, Colour colour) {
    ui.box({rect.x + from * pitch, rect.y + ui.px(4), std::max((to - from) * pitch - gap, ui.px(4)),
            ui.px(9)},
           colour, 4);
  };
  const auto present = static_cast<float>(view.phase());
  if (gap == 0) {
    bar(0, count, ui.palette.faint);
    bar(0, present, ui.palette.muted);
  }
  for (size_t phase = 0; phase < steps.size() && gap > 0; ++phase) {
    bar(static_cast<float>(phase), static_cast<float>(phase + 1),
        phase < view.phase() ? ui.palette.muted : ui.palette.faint);
  }
  const trace::Span span = view.span();
  const float part = view.moment.whole() ? 1
                                         : static_cast<float>(view.moment.end - span.begin) /
                                               static_cast<float>(span.end - span.begin);
  bar(present, present + part, ui.palette.write);
}

}  // namespace

void draw_transport(const Ui& ui, Rect row, Walk& walk) {
  const auto big = [&](const char* name, const char* label, Emphasis emphasis, bool enabled) {
    const Rect rect = cut_left(row, ui.px(84));
    cut_left(row, ui.px(8));
    return ui.button(name, rect, label, emphasis, enabled);
  };
  lesson::Session& session = walk.session;
  const bool at_start = session.view().phase() == 0 && session.grain == lesson::Grain::phase;
  if (big("back", "Back", Emphasis::raised, !at_start)) walk.back();
  if (big("play", walk.playing ? "Pause" : "Play", Emphasis::raised, true)) walk.toggle_play();
  if (big("next", "Next", Emphasis::primary, !session.at_end())) walk.next();
  cut_left(row, ui.px(20));

  Rect grains{row.x, row.y + ui.px(4), row.w, row.h - ui.px(8)};
  for (const auto& [grain, label] : {std::pair(lesson::Grain::phase, "Phase"),
                                     {lesson::Grain::line, "Line"},
                                     {lesson::Grain::instruction, "Instruction"}}) {
    if (ui.button_in(grains, say("grain:{}", label), label,
                     session.grain == grain ? Emphasis::raised : Emphasis::plain))
      session.grain = grain;
  }
  cut_left(row, grains.x - row.x + ui.px(36));
  if (row.w >= 1) draw_timeline(ui, row, walk);
}

}  // namespace warpwalk::gui
