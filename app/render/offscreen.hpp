// An OpenGL context with no display, and the picture drawn into it.
#pragma once

#include <memory>

#include "base/files.hpp"

namespace warpwalk::render {

class Offscreen {
 public:
  // The context is current while it lives, with a target of this size bound.
  static Result<std::unique_ptr<Offscreen>> open(int width, int height);
  Offscreen() = default;
  Offscreen(const Offscreen&) = delete;
  ~Offscreen();

  // Such as "llvmpipe, OpenGL 4.5".
  [[nodiscard]] static std::string describe();
  [[nodiscard]] Result<> save_png(const Path& file) const;

 private:
  bool start(void* display);

  void* display_ = nullptr;
  void* context_ = nullptr;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace warpwalk::render
