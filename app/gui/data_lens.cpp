// The lesson's own picture and caption.
#include <nlohmann/json.hpp>

#include "gui/stage.hpp"

namespace warpwalk::gui {
namespace {

class DataLens : public Lens {
 public:
  void draw(const Ui& ui, Rect rect, Rect tools, Walk& walk, Graphics& graphics) override {
    stage_.draw_tools(ui, tools);
    if (stage_.draw(ui, "stage", rect, walk.session, walk, graphics)) walk.playing = false;
    if (std::exchange(version_, walk.session.version()) != walk.session.version())
      caption_ = lesson::caption(walk.session.view());
  }

  [[nodiscard]] lesson::Caption caption() const override { return caption_; }

  // Digits are those that were read back from the GL buffer and drawn.
  [[nodiscard]] std::string state() const override {
    const render::Picture& picture = stage_.picture();
    nlohmann::json cells = nlohmann::json::array();
    for (const scene::Cell& cell : picture.frame().cells) {
      if (cell.look != scene::Cell::Look::written || picture.digits(cell.slot).empty()) continue;
      cells.push_back({{"box", {cell.box.x, cell.box.y, cell.box.w, cell.box.h}},
                       {"digits", picture.digits(cell.slot)}});
    }
    return nlohmann::json{{"zoom", stage_.zoom()}, {"written", cells}}.dump();
  }

 private:
  Stage stage_;
  uint64_t version_ = 0;
  lesson::Caption caption_;
};

}  // namespace

LensPtr make_data_lens() { return std::make_unique<DataLens>(); }

}  // namespace warpwalk::gui
