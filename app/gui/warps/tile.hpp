// One warp's part in a round. `visit` is null where it has none.
#pragma once

#include "gui/warps/survey.hpp"

namespace warpwalk::gui::warps {

void draw_tile(const Ui& ui, Rect tile, const Survey& survey, uint32_t warp,
               const analysis::Visit* visit);
std::vector<TipLine> tile_tip(const Survey& survey, uint32_t warp, const analysis::Visit* visit);

}  // namespace warpwalk::gui::warps
