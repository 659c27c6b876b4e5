// What the Inspect lens can open: a warp's registers, or the arrays of a launch.
#pragma once

#include "analysis/contents.hpp"
#include "gui/inspect/table.hpp"

namespace warpwalk::gui::inspect {

struct Item {
  std::string name;
  std::string note;
  bool changed = false;
  bool written = true;
};

class Shelf {
 public:
  virtual ~Shelf() = default;

  // Fills `items`, as they stand after a step from `before`. Gives the one most worth a look.
  virtual size_t stock(const lesson::View& view, trace::Moment before) = 0;

  // The rest speak of item `open`, and of a lane or cell of it.
  [[nodiscard]] virtual Extent extent(const lesson::View& view) const = 0;
  [[nodiscard]] virtual Type type(const lesson::View& view) const = 0;
  [[nodiscard]] virtual Entry::Look look(const lesson::View& view, uint64_t index) const = 0;
  [[nodiscard]] virtual std::optional<uint64_t> bits(const lesson::View& view,
                                                     uint64_t index) const = 0;
  // Where to scroll to.
  [[nodiscard]] virtual std::optional<uint64_t> focus(const lesson::View& view) const = 0;
  [[nodiscard]] virtual std::optional<trace::Act> next_write(const lesson::View& view,
                                                             uint64_t index) const = 0;
  [[nodiscard]] virtual std::string name(const lesson::View& view, uint64_t index) const = 0;
  // Who put the value there.
  [[nodiscard]] virtual std::string story(const lesson::View& view, uint64_t index) const = 0;
  [[nodiscard]] virtual lesson::Caption summary(const lesson::View& view) const = 0;

  std::vector<Item> items;
  size_t open = 0;
};

std::unique_ptr<Shelf> make_register_shelf();
std::unique_ptr<Shelf> make_array_shelf();

}  // namespace warpwalk::gui::inspect
