// The three faces, with the system's fonts added for scripts that they lack.
#pragma once

#include <imgui.h>

#include <set>

#include "scene/frame.hpp"

namespace warpwalk::render {

class Fonts {
 public:
  // Call it between frames. It loads the faces, again if `use` met a character that they lack.
  Result<> refresh();
  [[nodiscard]] bool stale() const { return stale_; }

  // The font in which to draw this text.
  ImFont* use(scene::Face face, std::string_view text);

 private:
  void look_for(unsigned character);

  std::array<ImFont*, 3> faces_{};
  std::set<unsigned> sought_;
  std::set<std::pair<std::string, int>> fallbacks_;  // a file, and a font's number within it
  bool stale_ = true;
};

}  // namespace warpwalk::render
