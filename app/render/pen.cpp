#include "render/pen.hpp"

#include <cmath>

namespace warpwalk::render {
namespace {

// Each size costs ImGui a set of glyphs, so sizes are whole.
float whole_size(const Style& style) { return std::max(4.0F, std::round(style.size)); }

}  // namespace

float Pen::width(std::string_view text, const Style& style) const {
  if (text.empty()) return 0;
  return fonts.use(style.face, text)
      ->CalcTextSizeA(whole_size(style), FLT_MAX, 0, text.begin(), text.end())
      .x;
}

std::string Pen::fitted(std::string_view text, const Style& style, float room) const {
  if (text.empty() || width(text, style) <= room) return std::string(text);
  const char* end = text.begin();
  fonts.use(style.face, text)
      ->CalcTextSizeA(whole_size(style), std::max(room - width("…", style), 0.0F), 0, text.begin(),
                      text.end(), &end);
  return std::string(text.begin(), end) + "…";
}

float Pen::text(Point at, std::string_view text, const Style& style, float align) const {
  if (text.empty()) return 0;
  const float size = whole_size(style);
  const float wide = width(text, style);
  list().AddText(fonts.use(style.face, text), size,
                 {std::round(at.x - align * wide), std::round(at.y - size * 0.52F)}, style.colour,
                 text.begin(), text.end());
  return wide;
}

void Pen::paragraph(Rect box, std::string_view text, Style style) const {
  if (text.empty()) return;
  ImFont* font = fonts.use(style.face, text);
  const auto height = [&] {
    return font->CalcTextSizeA(whole_size(style), FLT_MAX, box.w, text.begin(), text.end()).y;
  };
  while (height() > box.h + 1 && style.size > px(13)) style.size -= 1;
  list().AddText(font, whole_size(style), {std::round(box.x), std::round(box.y)}, style.colour,
                 text.begin(), text.end(), box.w);
}

void Pen::box(Rect rect, Colour colour, float rounding) const {
  list().AddRectFilled({std::round(rect.x), std::round(rect.y)},
                       {std::round(rect.right()), std::round(rect.bottom())}, colour, px(rounding));
}

void Pen::outline(Rect rect, Colour colour, float rounding, float width) const {
  list().AddRect({std::round(rect.x), std::round(rect.y)},
                 {std::round(rect.right()), std::round(rect.bottom())}, colour, px(rounding), 0,
                 std::max(1.0F, px(width)));
}

}  // namespace warpwalk::render
