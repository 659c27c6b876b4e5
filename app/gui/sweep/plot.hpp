// Lines of points over a row of values, with the present one marked.
#pragma once

#include "gui/ui.hpp"
#include "lesson/sweep_job.hpp"

namespace warpwalk::gui {

struct SweepPlot {
  struct Line {
    std::string title;
    bool present = false;
    std::vector<Result<lesson::Reading>> readings;  // as far as the sweep has come
  };
  std::string across;  // the parameter's label
  std::vector<std::string> values;
  size_t present = 0;
  std::string unit;
  double least_top = 0;  // of the scale
  std::vector<Line> lines;

  [[nodiscard]] std::string text(double value) const;
  // Gives the line and the value of a point that was clicked.
  [[nodiscard]] std::optional<std::pair<size_t, size_t>> draw(const Ui& ui, Rect rect) const;
};

}  // namespace warpwalk::gui
