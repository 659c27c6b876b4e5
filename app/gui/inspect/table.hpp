// Values in numbered rows, of any length. Only those in sight are asked for.
#pragma once

#include "gui/panes.hpp"

namespace warpwalk::gui::inspect {

struct Entry {
  enum class Look : uint8_t { absent, unwritten, held, changed };
  Look look = Look::absent;
  std::string text;
};

struct Extent {
  uint64_t count = 0;
  uint64_t per_block = 0;  // where blocks have a copy each; or else 0
  size_t letters = 0;      // that most values need
};

class Table {
 public:
  struct Pointer {
    std::optional<uint64_t> hovered;
    bool clicked = false;
  };

  Pointer draw(const Ui& ui, Rect rect, const Extent& extent, std::optional<uint64_t> chosen,
               const std::function<Entry(uint64_t)>& entry_at);
  // Cuts it from the left of `row`.
  static void draw_legend(const Ui& ui, Rect& row);

  void show(uint64_t index) { wanted_ = index; }
  // Entries are kept until this is called.
  void forget() { entries_.clear(); }
  // Those in sight.
  [[nodiscard]] const std::map<uint64_t, Entry>& entries() const { return entries_; }

 private:
  Scroller rows_;
  std::optional<uint64_t> wanted_;
  std::map<uint64_t, Entry> entries_;
};

}  // namespace warpwalk::gui::inspect
