// The lessons as cards. Each thumbnail is a step of a real run, drawn small.
#pragma once

#include <deque>

#include "gui/lens.hpp"
#include "render/picture.hpp"

namespace warpwalk::gui {

class Gallery {
 public:
  explicit Gallery(std::function<void()> wake);

  // Gives the lesson that was chosen, or null.
  lesson::LessonPtr draw(const Ui& ui, Rect rect, Graphics& graphics, bool keys);
  [[nodiscard]] bool busy() const { return background_.busy(); }

  std::string error;

 private:
  struct Card {
    lesson::LessonPtr lesson;
    std::optional<Result<lesson::RunPtr>> run;
    render::Picture picture;
    Rect drawn_for;
  };

  void record_next();
  static void draw_card(const Ui& ui, Rect rect, Card& card, Graphics& graphics);

  std::deque<Card> cards_;
  lesson::Background background_;
  std::optional<size_t> focus_;
};

}  // namespace warpwalk::gui
