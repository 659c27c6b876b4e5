// One frame of the window, drawn with no display.
#include "gui/app.hpp"
#include "render/offscreen.hpp"

namespace warpwalk::gui {

Result<> render_to_file(Start start, int width, int height, const Path& file) {
  const auto target = TRY(render::Offscreen::open(width, height));
  start.engine.wait();
  const auto app = TRY(App::open(std::move(start), [] {}));
  ImGui::GetIO().DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  // A frame may find that it needs another font.
  do {
    TRY(app->build(0));
    app->paint();
  } while (app->patience() == 0);
  return target->save_png(file);
}

}  // namespace warpwalk::gui
