// A source line, its rounds as bars, and for one round a tile for each warp.
#include <algorithm>

#include "base/text.hpp"
#include "gui/warps/tile.hpp"
#include "gui/warps/words.hpp"

namespace warpwalk::gui::warps {
namespace {

using analysis::Round;
using analysis::Visit;

class RoundsChart : public Chart {
 public:
  // A line that the learner chose outlasts a change of the run, but not a step.
  void follow(const Survey& survey, const lesson::View& view) override {
    const bool same_run = run_.lock() == survey.run;
    const std::string kernel = survey.launch.program->file + survey.launch.program->symbol;
    const bool same_code = std::exchange(kernel_, kernel) == kernel;
    run_ = survey.run;
    chosen_ = chosen_ && (std::exchange(going_, false) || !same_run) && same_code &&
              survey.lines.contains(line_);
    if (survey.lines.empty()) {
      caption = {"This kernel has no source lines to count.", ""};
      return;
    }
    if (!chosen_) {
      const int wanted =
          !view.moment.whole() || view.step().lines.empty()
              ? view.launch()
                    .program->place(view.warp().events[std::max(view.reached(), 1U) - 1].pc)
                    .line
              : view.step().lines.back();
      const auto after = survey.lines.upper_bound(wanted);
      line_ = (after == survey.lines.begin() ? after : std::prev(after))->first;
      const std::vector<Round>& rounds = survey.lines.at(line_).rounds;
      const auto ahead = std::ranges::partition_point(rounds, [&](const Round& round) {
        const Visit* visit = round.visit_of(view.thread.warp);
        return visit != nullptr && visit->event < view.reached();
      });
      round_ = std::max<ptrdiff_t>(ahead - rounds.begin(), 1) - 1;
    }
    const size_t row = std::distance(survey.lines.begin(), survey.lines.find(line_));
    lines_.show(row, row);
    choose(survey, line_, round_);
  }

  std::optional<trace::Act> draw(const Ui& ui, Rect rect, Rect legend, const Survey& survey,
                                 const lesson::View& view) override {
    if (survey.lines.empty()) return std::nullopt;
    if (const auto sign = legend_entry(ui, legend, "working lane")) ui.box(*sign, ui.palette.text);
    if (const auto sign = legend_entry(ui, legend, "active warps"))
      ui.box(*sign, ui.palette.outline);
    if (const auto sign = legend_entry(ui, legend, "diverging warps")) {
      ui.box({sign->x, sign->bottom() - ui.px(4), sign->w, ui.px(4)}, ui.palette.hazard);
      draw_split(ui, {sign->middle().x, sign->bottom() - ui.px(5)});
    }
    const std::string key = "Round n is the n-th time that a warp reaches the line";
    ui.text({legend.x, legend.middle().y}, ui.fitted(key, ui.small(0), legend.w),
            ui.small(ui.palette.muted));
    draw_lines(ui, cut_left(rect, rect.w * 0.36F), survey);
    cut_left(rect, ui.px(12));
    draw_rounds(ui, cut_top(rect, ui.px(70)), survey);
    cut_top(rect, ui.px(8));
    return draw_tiles(ui, rect, survey, view.thread.launch);
  }

 private:
  void choose(const Survey& survey, int line, size_t round) {
    line_ = line;
    round_ = std::min(round, survey.lines.at(line).rounds.size() - 1);
    caption = round_caption(survey, line_, round_);
    const std::vector<Visit>& visits = survey.lines.at(line).rounds[round_].visits;
    const auto diverging = std::ranges::find(visits, true, &Visit::diverges);
    wanted_warp_ = diverging != visits.end() ? diverging->warp : 0;
  }

  void draw_lines(const Ui& ui, Rect rect, const Survey& survey) {
    const auto entry = [&](size_t row) {
      return std::next(survey.lines.begin(), static_cast<ptrdiff_t>(row));
    };
    const auto draw_row = [&](size_t number, Rect row, bool hovered) {
      const auto& [line, rounds] = *entry(number);
      cut_right(row, ui.px(12));
      ui.widgets[say("warps:line:{}", line)] = row;
      if (line == line_ || hovered)
        ui.box(row, faded(ui.palette.current, line == line_ ? 1 : 0.5F), 5);
      if (hovered)
        ui.tip({{"", std::string(survey.text_of(line)), true},
                {"", counted(rounds.rounds.size(), "round")}});
      const float y = row.middle().y;
      if (rounds.diverges) draw_split(ui, {row.x + ui.px(10), y + ui.px(4)});
      ui.text({cut_left(row, ui.px(54)).right() - ui.px(10), y}, std::to_string(line),
              {ui.px(16), ui.palette.dim, Face::mono}, 1);
      const Style code{ui.px(18), line == line_ ? ui.palette.text : ui.palette.muted, Face::mono};
      ui.text({row.x, y}, ui.fitted(survey.text_of(line), code, row.w), code);
    };
    if (const auto row =
            lines_.draw(ui, "warps:lines", rect, survey.lines.size(), ui.px(26), draw_row)) {
      chosen_ = true;
      choose(survey, entry(*row)->first, round_);
    }
  }

  // As many bars as fit, a page at a time.
  void draw_rounds(const Ui& ui, Rect rect, const Survey& survey) {
    const std::vector<Round>& rounds = survey.lines.at(line_).rounds;
    size_t wanted = round_;
    Rect side = cut_left(rect, ui.px(128));
    const Rect words = cut_top(side, ui.px(32));
    ui.text({words.x, words.middle().y},
            ui.fitted(say("Round {} of {}", round_ + 1, rounds.size()), ui.small(0), words.w),
            ui.small(ui.palette.text));
    side.h = ui.px(30);
    if (ui.button("warps:earlier", cut_left(side, ui.px(48)), "‹", Emphasis::raised, round_ > 0))
      --wanted;
    cut_left(side, ui.px(4));
    if (ui.button("warps:later", cut_left(side, ui.px(48)), "›", Emphasis::raised,
                  round_ + 1 < rounds.size()))
      ++wanted;

    const float least = ui.width(std::to_string(rounds.size()), {ui.px(16)}) + ui.px(10);
    const size_t page = std::clamp<size_t>(static_cast<size_t>(rect.w / least), 1, rounds.size());
    const float pitch = std::min(ui.px(48), rect.w / page);
    const auto warps = static_cast<float>(survey.launch.warps.size());
    const size_t first = round_ / page * page;
    for (size_t r = first; r < std::min(first + page, rounds.size()); ++r) {
      Rect cell = cut_left(rect, pitch);
      const Touch touch = ui.area(say("warps:round:{}", r + 1), cell);
      if (r == round_ || touch.hovered)
        ui.box(cell, faded(ui.palette.current, r == round_ ? 1 : 0.5F), 5);
      ui.text(cut_bottom(cell, ui.px(20)).middle(), std::to_string(r + 1),
              {ui.px(16), r == round_ ? ui.palette.text : ui.palette.dim}, 0.5F);
      cut_top(cell, ui.px(10));
      const auto bar = [&](uint32_t count, Colour colour) {
        const float high = count == 0 ? 0 : std::max(2.0F, cell.h * count / warps);
        ui.box({cell.x + pitch * 0.2F, cell.bottom() - high, pitch * 0.6F, high}, colour);
        return cell.bottom() - high;
      };
      bar(survey.launch.warps.size(), faded(ui.palette.outline, 0.18F));
      bar(rounds[r].active, ui.palette.outline);
      if (rounds[r].diverging > 0)
        draw_split(ui, {cell.middle().x, bar(rounds[r].diverging, ui.palette.hazard) - 1});
      if (touch.hovered) {
        ui.tip(say("Round {}: {} active, {} diverging", r + 1, counted(rounds[r].active, "warp"),
                   rounds[r].diverging));
      }
      if (touch.clicked) wanted = r;
    }
    if (wanted == round_) return;
    chosen_ = true;
    choose(survey, line_, wanted);
  }

  std::optional<trace::Act> draw_tiles(const Ui& ui, Rect rect, const Survey& survey,
                                       uint32_t launch) {
    const Round& round = survey.lines.at(line_).rounds[round_];
    const size_t warps = survey.launch.warps.size();
    const float room = rect.w - ui.px(12);
    const auto height = [&](size_t across) {
      return std::floor(room / across / 8 + ui.px(across > 4 ? 25 : 40));
    };
    const auto rows = [&](size_t across) { return (warps + across - 1) / across; };
    size_t across = 2;
    while (rows(across) * height(across) > rect.h && room / (2 * across) >= ui.px(58)) across *= 2;
    if (const auto warp = std::exchange(wanted_warp_, std::nullopt))
      tiles_.show(*warp / across, *warp / across);
    const Visit* pointed = nullptr;
    const auto draw_row = [&](size_t number, Rect row, bool hovered) {
      for (size_t warp = number * across; warp < std::min(warps, (number + 1) * across); ++warp) {
        const Rect tile = cut_left(row, room / across).inset(ui.px(2));
        draw_tile(ui, tile, survey, warp, round.visit_of(warp));
        if (!hovered || !tile.contains(Ui::pointer())) continue;
        pointed = round.visit_of(warp);
        ui.tip(tile_tip(survey, warp, pointed));
      }
    };
    if (!tiles_.draw(ui, "warps:chart", rect, rows(across), height(across), draw_row) ||
        pointed == nullptr)
      return std::nullopt;
    chosen_ = going_ = true;
    return trace::Act{launch, pointed->warp, pointed->event,
                      first_lane(pointed->working != 0 ? pointed->working : pointed->came)};
  }

  Scroller lines_;
  Scroller tiles_;
  int line_ = 0;
  size_t round_ = 0;
  bool chosen_ = false;
  bool going_ = false;  // the next move of the session is this chart's own doing
  std::optional<uint32_t> wanted_warp_;
  std::weak_ptr<const lesson::Run> run_;
  std::string kernel_;
};

}  // namespace

std::unique_ptr<Chart> make_rounds_chart() { return std::make_unique<RoundsChart>(); }

}  // namespace warpwalk::gui::warps
