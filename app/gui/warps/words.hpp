// The captions of the Warps lens.
#pragma once

#include "gui/warps/survey.hpp"

namespace warpwalk::gui::warps {

lesson::Caption lanes_caption(const Survey& survey);
// `passage` is the warp's newest through a branch in this step, or null.
lesson::Caption flow_caption(const Survey& survey, uint32_t warp, const analysis::Passage* passage);
lesson::Caption round_caption(const Survey& survey, int line, size_t round);

}  // namespace warpwalk::gui::warps
