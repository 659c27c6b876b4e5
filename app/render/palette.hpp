// The two themes. Data is grey until touched; reads are blue, writes yellow and faults red.
#pragma once

#include <cstdint>

namespace warpwalk::render {

using Colour = uint32_t;  // as ImGui packs it

constexpr Colour rgb(uint32_t hex) {
  return 0xff000000 | (hex & 0xff) << 16 | (hex & 0xff00) | hex >> 16;
}

constexpr Colour faded(Colour colour, float opacity) {
  return (colour & 0xffffff) | static_cast<uint32_t>(static_cast<float>(colour >> 24) * opacity)
                                   << 24;
}

struct Palette {
  Colour background, panel, current;
  Colour text, muted, dim, outline, faint;
  Colour read, write, write_edge, write_text, on_write, hazard;
};

inline constexpr Palette dark_palette = {rgb(0x0F1319), rgb(0x181E27), rgb(0x26303F), rgb(0xEEF2F7),
                                         rgb(0xA9B4C3), rgb(0x8490A1), rgb(0x667283), rgb(0x2C3646),
                                         rgb(0x56B4E9), rgb(0xF5C542), rgb(0xF5C542), rgb(0xF5C542),
                                         rgb(0x14181F), rgb(0xF2604D)};

inline constexpr Palette light_palette = {
    rgb(0xFAFAF7), rgb(0xFFFFFF), rgb(0xE8EDF4), rgb(0x14181F), rgb(0x4A5565),
    rgb(0x687384), rgb(0x838D9B), rgb(0xD3D8E0), rgb(0x0065B3), rgb(0xF5C542),
    rgb(0xB87800), rgb(0x8F5D00), rgb(0x14181F), rgb(0xA3123A)};

}  // namespace warpwalk::render
