// All that is drawn, in a window or off the screen: the gallery, or else an open lesson.
#pragma once

#include <future>

#include "gui/desk.hpp"
#include "gui/gallery.hpp"
#include "gui/menus.hpp"
#include "gui/start.hpp"

namespace warpwalk::gui {

// It needs a current GL context for all its life, and owns the ImGui context.
class App {
 public:
  static Result<std::unique_ptr<App>> open(Start start, std::function<void()> wake);
  App(Start start, std::function<void()> wake);
  ~App();

  // Builds a frame's draw lists. ImGui must have been told the display's size, and any input.
  Result<> build(double now, float monitor_scale = 1);
  void paint() const;
  // Seconds until the next frame is due; infinite when idle.
  [[nodiscard]] double patience() const;

  [[nodiscard]] Desk* desk() const { return desk_.get(); }
  // What `paint` has just drawn, as JSON, for tests that drive the real window.
  [[nodiscard]] std::string state(bool idle);
  [[nodiscard]] std::string stage_pixels() const;

 private:
  void update(double now);
  void draw(const Ui& ui, Rect rect);
  [[nodiscard]] const render::Palette& palette() const;
  [[nodiscard]] Status status() const;

  std::shared_future<Engine> engine_;
  bool probed_ = false;
  bool figure_only_ = false;
  std::function<void()> wake_;
  Preferences preferences_;
  render::Fonts fonts_;
  Graphics graphics_;
  std::map<std::string, Rect> widgets_;
  uint64_t frames_ = 0;
  uint64_t marks_ = 0;  // presses of Pause, by which a test knows that its input has been taken

  std::unique_ptr<Gallery> gallery_;
  std::unique_ptr<Desk> desk_;
  bool leaving_ = false;      // the desk goes once its last frame has been painted
  lesson::LessonPtr chosen_;  // it waits for the engine
  lesson::Background opening_;
};

}  // namespace warpwalk::gui
