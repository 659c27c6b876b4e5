// The picture, with its zoom, its tooltips and its clicks.
#include <algorithm>
#include <cmath>

#include "gui/panes.hpp"
#include "lesson/origins.hpp"

namespace warpwalk::gui {

void StagePane::move_camera(const Touch& touch) {
  const ImGuiIO& io = ImGui::GetIO();
  const scene::Frame& frame = picture_.frame();
  const Rect area = frame.zoomable;
  if (version_ == 0 || area.w < 1 || area.h < 1) return;
  const float wheel = touch.hovered ? io.MouseWheel : 0;
  const float zoom =
      std::clamp(camera_.zoom * std::pow(1.3F, wheel), 1.0F, std::max(frame.most_zoom, 1.0F));
  dragged_ =
      (dragged_ && (touch.held || touch.clicked)) || (touch.held && ImGui::IsMouseDragging(0));
  Point shift = dragged_ ? Point{io.MouseDelta.x, io.MouseDelta.y} : Point{};
  if (touch.hovered) shift.x += io.MouseWheelH * area.w / 16;
  // What is under the pointer stays there.
  const auto moved = [&](float corner, float pointer, float by) {
    return std::clamp(corner + pointer * (1 / camera_.zoom - 1 / zoom) - by / zoom, 0.0F,
                      1 - 1 / zoom);
  };
  const Point at = wheel != 0 ? Ui::pointer() : area.middle();
  camera_ = {zoom,
             {moved(camera_.corner.x, (at.x - area.x) / area.w, shift.x / area.w),
              moved(camera_.corner.y, (at.y - area.y) / area.h, shift.y / area.h)}};
}

void StagePane::draw(const Ui& ui, Rect rect, Walk& walk, Graphics& graphics) {
  const Touch touch = ui.area("stage", rect);
  move_camera(touch);
  if (touch.clicked && !dragged_ && version_ == walk.session.version()) {
    walk.playing = false;
    if (const scene::Cell* cell = picture_.frame().cell_at(Ui::pointer())) {
      walk.session.pick(cell->subject);
    } else {
      walk.session.release();
    }
  }

  const scene::Stage stage{rect, ui.scale, camera_, walk.since_event()};
  if (version_ != walk.session.version() || stage != stage_) {
    version_ = walk.session.version();
    stage_ = stage;
    hovered_.reset();
    picture_.set(scene::build_frame(walk.session.view(), stage), walk.run().recording,
                 graphics.interop, ui.scale);
  }
  {
    const Clip clip(rect.inset(-ui.px(6)));
    picture_.draw(ui, *graphics.shader, walk.motion());
  }

  const scene::Cell* cell =
      touch.hovered && !dragged_ ? picture_.frame().cell_at(Ui::pointer()) : nullptr;
  if (cell == nullptr) return;
  if (hovered_ != cell->subject) {
    hovered_ = cell->subject;
    const lesson::Origin origin = lesson::origin_of(walk.run(), cell->subject);
    tip_ = {{"", cell->name.empty() ? origin.title : say("Node {}: {}", cell->name, origin.title),
             true},
            {"", origin.story}};
    if (!origin.roots.empty()) tip_.push_back({"", origin.roots});
  }
  ui.tip(tip_);
}

void draw_legend(const Ui& ui, Rect& row) {
  const render::Palette& palette = ui.palette;
  const std::tuple<const char*, Colour, Colour, float> entries[] = {
      {"earlier", palette.current, palette.outline, 1},
      {"written", palette.write, palette.write_edge, 1},
      {"read", palette.panel, palette.read, 2.5F}};
  for (const auto& [label, fill, edge, width] : entries) {
    const Rect entry = cut_right(row, ui.width(label, ui.small(0)) + ui.px(44));
    const Rect swatch{entry.x + ui.px(14), entry.middle().y - ui.px(8), ui.px(20), ui.px(16)};
    ui.box(swatch, fill, 3);
    ui.outline(swatch, edge, 3, width);
    ui.text({swatch.right() + ui.px(8), entry.middle().y}, label, ui.small(palette.muted));
  }
}

}  // namespace warpwalk::gui
