#include "render/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

namespace warpwalk::render {

Result<> Fonts::refresh() {
  if (!std::exchange(stale_, false)) return {};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const std::array files = {"IBMPlexSans-Regular.ttf", "IBMPlexSans-SemiBold.ttf",
                            "SourceCodePro-Regular.ttf"};
  for (size_t i = 0; i < files.size(); ++i) {
    ImFontConfig config;
    config.Flags = ImFontFlags_NoLoadError;
    // A glyph drawn between pixels picks up specks of whatever lies beside it in the atlas.
    config.PixelSnapH = true;
    config.OversampleH = 1;
    const Path file = data_folder() / "fonts" / files[i];
    ImFont* old = std::exchange(faces_[i], atlas.AddFontFromFileTTF(file.c_str(), 0, &config));
    if (faces_[i] == nullptr) return fail_at({file}, "cannot load this font");
    config.MergeMode = true;
    for (const auto& [fallback, number] : fallbacks_) {
      config.FontNo = number;
      atlas.AddFontFromFileTTF(fallback.c_str(), 0, &config);
    }
    if (old != nullptr) atlas.RemoveFont(old);
  }
  ImGui::GetIO().FontDefault = faces_[0];
  return {};
}

ImFont* Fonts::use(scene::Face face, std::string_view text) {
  ImFont* font = faces_[static_cast<size_t>(face)];
  for (const char* at = text.data(); at < text.data() + text.size();) {
    auto character = static_cast<unsigned>(static_cast<unsigned char>(*at));
    at += character < 0x80 ? 1 : ImTextCharFromUtf8(&character, at, text.data() + text.size());
    if (character >= 0x80 && !font->IsGlyphInFont(character) && sought_.insert(character).second)
      look_for(character);
  }
  return font;
}

void Fonts::look_for(unsigned character) {
  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(
                           say(":charset={:x}:scalable=true:color=false", character).c_str())),
                       FcPatternDestroy);
  if (!wanted || FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern) == FcFalse) return;
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  int number = 0;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch ||
      FcPatternGetInteger(found.get(), FC_INDEX, 0, &number) != FcResultMatch) {
    return;
  }
  stale_ |= fallbacks_.emplace(reinterpret_cast<const char*>(file), number & 0xffff).second;
}

}  // namespace warpwalk::render
