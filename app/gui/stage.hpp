// A run's picture in a rectangle, with its zoom and its tooltips.
#pragma once

#include "gui/lens.hpp"
#include "render/picture.hpp"

namespace warpwalk::gui {

class Stage {
 public:
  // A click on a cell picks it in the session. Gives true after one.
  bool draw(const Ui& ui, const std::string& name, Rect rect, lesson::Session& session,
            const Walk& walk, Graphics& graphics);
  // Cuts the legend, and a way out of the zoom, from the right of `row`.
  void draw_tools(const Ui& ui, Rect& row);

  [[nodiscard]] const render::Picture& picture() const { return picture_; }
  [[nodiscard]] float zoom() const { return stage_.camera.zoom; }

 private:
  void move_camera(const Touch& touch);
  void draw_tip(const Ui& ui, const lesson::Run& run);

  render::Picture picture_;
  scene::Camera camera_;
  scene::Stage stage_;  // that the picture was built for
  uint64_t version_ = 0;
  bool dragged_ = false;
  std::optional<lesson::Subject> hovered_;
  std::vector<TipLine> tip_;
};

}  // namespace warpwalk::gui
