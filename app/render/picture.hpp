// A frame on its way to the screen. Setting it does the work; drawing it, at any point of its
// animation, is cheap.
#pragma once

#include "render/cells.hpp"

namespace warpwalk::render {

class Picture {
 public:
  void set(scene::Frame frame, const engine::Recording& recording, Interop& interop, float scale);
  void draw(const Pen& pen, const CellShader& shader, Motion motion);

  [[nodiscard]] const scene::Frame& frame() const { return frame_; }
  // What a slot's cell says, as read back from the GL buffer. Empty where digits do not fit.
  [[nodiscard]] const std::string& digits(uint32_t slot) const;

 private:
  void draw_wire(const Pen& pen, const scene::Wire& wire, Motion motion) const;
  void draw_digits(const Pen& pen, const scene::Cell& cell, Motion motion) const;
  void draw_token(const Pen& pen, const scene::Wire& wire, Motion motion) const;

  scene::Frame frame_;
  Slots slots_;
  CellBatch cells_;
  std::vector<Lettering> lettering_;
  std::vector<std::string> digits_;
};

}  // namespace warpwalk::render
