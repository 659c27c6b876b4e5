// The fields in which a learner types an exercise's SM, and a block to put on it.
#pragma once

#include "analysis/occupancy.hpp"
#include "gui/ui.hpp"

namespace warpwalk::gui {

class MadeUp {
 public:
  bool rounding = true;

  void draw(const Ui& ui, Rect row, const analysis::Demand& kernel);

  // A field that is empty or refused stands for the textbook's SM, or for the kernel's own figure.
  [[nodiscard]] analysis::Sm sm() const;
  [[nodiscard]] analysis::Demand demand(analysis::Demand kernel) const;
  // Why a field is refused, or nothing.
  [[nodiscard]] std::string complaint() const;

 private:
  static constexpr size_t field_count = 7;

  [[nodiscard]] std::optional<uint64_t> typed(size_t field) const;
  [[nodiscard]] bool refused(size_t field) const;

  std::array<std::string, field_count> texts_;
};

}  // namespace warpwalk::gui
