// A band for each warp of the launch, with the present marked.
#include <algorithm>

#include "base/text.hpp"
#include "gui/warps/band.hpp"
#include "gui/warps/words.hpp"

namespace warpwalk::gui::warps {
namespace {

using analysis::Rest;

// Says what is under the pointer, and gives the event there, or the last one before it.
std::optional<trace::Act> point_at(const Ui& ui, Rect band, const Axis& axis, const Survey& survey,
                                   uint32_t launch, uint32_t warp) {
  const Point at = Ui::pointer();
  const analysis::Slots& slots = survey.activity.by_warp[warp];
  std::vector<TipLine> tip = {{"", survey.warp_name(warp), true}};
  const uint32_t index = axis.index_at(at.x);
  const uint32_t phase = survey.activity.first_phase + index;
  const trace::Span* span = survey.run->timeline.phases[phase].span_of(warp);
  const auto into = static_cast<uint32_t>(std::max(0.0F, at.x - axis.starts[index]) / axis.column);
  if (at.x < band.x || at.x > band.right()) {
    tip.push_back({"", say("It issues {}, uses {} of their lane slots, and splits {}.",
                           counted(slots.all() / warp_size, "instruction"),
                           percent(slots.working, slots.all()), counted(slots.splits, "time"))});
  } else if (span != nullptr && span->begin + into < span->end) {
    const trace::Event& event = survey.launch.warps[warp].events[span->begin + into];
    const ptx::Instruction& in = survey.launch.instruction(event);
    const int line = survey.launch.program->place(event.pc).line;
    tip.push_back({"", say("Line {}: {}", line, survey.text_of(line))});
    tip.push_back(
        {in.opcode, say("{} of 32 lanes: {}", count_lanes(event.active), lane_list(event.active))});
    if (analysis::splits(in, event)) tip.push_back({"", "Of these jump: " + lane_list(event.done)});
  } else {
    const Rest rest = analysis::rest_of(survey.run->timeline, phase, warp);
    tip.push_back({"", rest.kind == Rest::Kind::finished ? "It has finished."
                       : into < rest.until ? "It waits at a barrier for the rest of its block."
                                           : "It has no more to do in this phase."});
  }
  ui.tip(tip);
  if (span == nullptr) return std::nullopt;
  const int lane = std::clamp(static_cast<int>((at.y - band.y) / band.h * warp_size), 0,
                              count_lanes(survey.threads_of(warp)) - 1);
  return trace::Act{launch, warp, std::min(span->begin + into, span->end - 1), lane};
}

void draw_phase_names(const Ui& ui, Rect row, const Axis& axis, const Survey& survey,
                      uint32_t present) {
  const auto label = [&](uint32_t i) {
    return survey.run->steps[survey.activity.first_phase + i].label;
  };
  for (uint32_t first = 0, end = 0; first < axis.starts.size(); first = end) {
    while (end < axis.starts.size() && label(end) == label(first)) ++end;
    const float room =
        (end < axis.starts.size() ? axis.starts[end] : row.right()) - axis.starts[first];
    const Style style{ui.px(17),
                      present >= first && present < end ? ui.palette.text : ui.palette.dim};
    if (ui.width(label(first), style) + ui.px(4) <= room)
      ui.text({axis.starts[first], row.middle().y}, label(first), style);
  }
}

class LanesChart : public Chart {
 public:
  void follow(const Survey& survey, const lesson::View& view) override {
    caption = lanes_caption(survey);
    rows_.show(view.thread.warp, view.thread.warp);
  }

  std::optional<trace::Act> draw(const Ui& ui, Rect rect, Rect legend, const Survey& survey,
                                 const lesson::View& view) override {
    draw_band_legend(ui, legend);
    const Rect names = cut_top(rect, ui.px(20));
    const size_t warps = survey.launch.warps.size();
    const float gap = std::max(6.0F, std::round(ui.px(8)));
    const float lane = std::clamp(std::floor((rect.h / warps - gap) / warp_size), 1.0F, 16.0F);
    const bool blocks = survey.launch.shape.blocks() > 1;
    Rect plot = rect;
    cut_left(plot, ui.px(blocks ? 142 : 68));
    cut_right(plot, ui.px(66));
    if (plot.w < 8) return std::nullopt;
    const Axis axis(survey.activity, plot, ui.px(5));
    const uint32_t present = view.phase() - survey.activity.first_phase;
    draw_phase_names(ui, names, axis, survey, present);
    ui.text({rect.right() - ui.px(14), names.middle().y}, "used", {ui.px(17), ui.palette.dim}, 1);

    std::optional<trace::Act> pointed;
    float bottom = rect.y;
    const auto draw_row = [&](size_t warp, Rect row, bool hovered) {
      const Rect band{plot.x, std::round(row.y + gap), plot.w, lane * warp_size};
      const trace::Warp& one = survey.launch.warps[warp];
      const bool own = warp == view.thread.warp;
      const Style style{ui.px(17), own ? ui.palette.text : ui.palette.dim,
                        own ? Face::bold : Face::sans};
      if (blocks && (one.number == 0 || row.y == rect.y))
        ui.text({row.x, band.middle().y}, say("block {}", one.block), {ui.px(17), ui.palette.dim});
      ui.text({plot.x - ui.px(8), band.middle().y}, say("warp {}", one.number), style, 1);
      const analysis::Slots& slots = survey.activity.by_warp[warp];
      ui.text({rect.right() - ui.px(14), band.middle().y}, percent(slots.working, slots.all()),
              style, 1);
      draw_band(ui, band, axis, survey, view, warp);
      if (hovered) pointed = point_at(ui, band, axis, survey, view.thread.launch, warp);
      bottom = band.bottom();
    };
    const bool clicked =
        rows_.draw(ui, "warps:chart", rect, warps, lane * warp_size + gap, draw_row).has_value();

    const uint32_t done = view.moment.whole() ? survey.activity.longest[present]
                                              : view.moment.end - view.span().begin;
    const float now = axis.starts[present] + done * axis.column;
    ui.box({now, rect.y, 2, bottom - rect.y + ui.px(3)}, ui.palette.text);
    Ui::list().AddCircleFilled({std::round(now) + 1, bottom + ui.px(3)}, ui.px(4), ui.palette.text);
    return clicked ? pointed : std::nullopt;
  }

 private:
  Scroller rows_;
};

}  // namespace

std::unique_ptr<Chart> make_lanes_chart() { return std::make_unique<LanesChart>(); }

}  // namespace warpwalk::gui::warps
