#include "gui/warps/tile.hpp"

#include <algorithm>

namespace warpwalk::gui::warps {

using analysis::Visit;

void draw_tile(const Ui& ui, Rect tile, const Survey& survey, uint32_t warp, const Visit* visit) {
  const LaneMask working = visit != nullptr ? visit->working : 0;
  const bool diverges = visit != nullptr && visit->diverges;
  ui.box(tile, working != 0 ? ui.palette.current : ui.palette.panel, 5);
  if (diverges) ui.outline(tile, ui.palette.hazard, 5);
  Rect inner = tile.inset(ui.px(tile.h > ui.px(50) ? 7 : 3));
  draw_pips(ui, cut_top(inner, std::max(6.0F, inner.w / 8)), warp_size / 2, working,
            survey.threads_of(warp), ui.palette.text);
  const float size = std::min(ui.px(22), inner.h + ui.px(3));
  const float y = inner.middle().y + 1;
  const trace::Warp& one = survey.launch.warps[warp];
  const float share = ui.text({inner.right(), y}, percent(count_lanes(working), warp_size),
                              {size, working != 0 ? ui.palette.text : ui.palette.dim}, 1);
  if (diverges) draw_split(ui, {inner.right() - share - ui.px(8), y + ui.px(4)});
  const Style quiet{std::min(size, ui.px(17)), ui.palette.dim};
  const std::string name = survey.launch.shape.blocks() > 1 ? say("{}.{}", one.block, one.number)
                                                            : say("{}", one.number);
  if (ui.width(name, quiet) + share + ui.px(diverges ? 15 : 4) <= inner.w)
    ui.text({inner.x, y}, name, quiet);
}

std::vector<TipLine> tile_tip(const Survey& survey, uint32_t warp, const Visit* visit) {
  std::vector<TipLine> tip = {{"", survey.warp_name(warp), true}};
  if (visit == nullptr) {
    tip.push_back({"", "It does not reach the line this often."});
    return tip;
  }
  tip.push_back(
      {"", say("{} of 32 lanes work: {}", count_lanes(visit->working), lane_list(visit->working))});
  tip.push_back({"", visit->split      ? "It diverges: a branch on this line splits it."
                     : visit->diverges ? "It diverges: an earlier branch masked the others off."
                                       : "It does not diverge."});
  return tip;
}

}  // namespace warpwalk::gui::warps
