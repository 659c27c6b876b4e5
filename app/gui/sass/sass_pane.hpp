// The present kernel's machine code, lit by source line together with the other code panes.
#pragma once

#include "compile/assemble.hpp"
#include "gui/panes.hpp"
#include "gui/sass/errand.hpp"

namespace warpwalk::gui {

class SassPane {
 public:
  void draw(const Ui& ui, Rect heading, Rect body, Walk& walk, Spotlight& spotlight);

 private:
  struct Subject {
    std::shared_ptr<const compile::Unit> unit;
    std::string symbol;
    int architecture = 0;

    bool operator==(const Subject&) const = default;
  };

  void follow(const Walk& walk);
  void draw_heading(const Ui& ui, Rect heading, Walk& walk) const;
  void show_lit(size_t room);

  Subject subject_;
  Result<compile::Sass> sass_;
  std::vector<int> shown_lines_;  // that it last scrolled to
  size_t shown_room_ = 0;
  bool any_lit_ = false;
  Scroller scroller_;
  Errand<compile::Sass> errand_;
};

}  // namespace warpwalk::gui
