// What all of our GL programs share: loading from shaders/, and the theme's colours.
#pragma once

#include "base/result.hpp"
#include "render/palette.hpp"

namespace warpwalk::render {

// Compiles NAME.vert and NAME.frag, and links them into `program`.
Result<> link_shaders(unsigned program, std::string_view name);

// Sets each vec3 uniform that is named after a colour of the palette. The program must be in use.
void set_palette(unsigned program, const Palette& palette);

}  // namespace warpwalk::render
