// The run's buffers, and the shared arrays of the present launch.
#include <algorithm>

#include "base/text.hpp"
#include "gui/inspect/shelf.hpp"
#include "lesson/origins.hpp"

namespace warpwalk::gui::inspect {
namespace {

using lesson::View;

class ArrayShelf : public Shelf {
 public:
  size_t stock(const View& view, trace::Moment before) override {
    const trace::Arrays& arrays = view.run.timeline.arrays;
    changed_ = analysis::written_between(view.run.timeline, before, view.moment);
    items.clear();
    numbers_.clear();
    for (uint32_t number = 0; number < arrays.size(); ++number) {
      const trace::Array& array = arrays[number];
      if (array.shared() && array.launch != view.thread.launch) continue;
      numbers_.push_back(number);
      items.push_back({array.name,
                       say("{}{}[{}]", array.shared() ? "shared " : "", element_name(array.type),
                           array.shared() ? array.per_block : array.count),
                       !changed_in(number).empty()});
    }
    const auto changed = std::ranges::find(items, true, &Item::changed);
    return changed != items.end() ? changed - items.begin() : open < items.size() ? open : 0;
  }

  [[nodiscard]] Extent extent(const View& view) const override {
    return {array(view).count, array(view).per_block};
  }

  [[nodiscard]] Type type(const View& view) const override { return array(view).type; }

  [[nodiscard]] Entry::Look look(const View& view, uint64_t index) const override {
    if (std::ranges::binary_search(changed_, cell(index))) return Entry::Look::changed;
    return bits(view, index) ? Entry::Look::held : Entry::Look::unwritten;
  }

  [[nodiscard]] std::optional<uint64_t> bits(const View& view, uint64_t index) const override {
    return view.run.timeline.value(cell(index), view.moment);
  }

  [[nodiscard]] std::optional<uint64_t> focus(const View& view) const override {
    const uint64_t own = view.warp().block * array(view).per_block;
    const std::span<const trace::Cell> changed = changed_in(numbers_[open]);
    const auto first = std::ranges::lower_bound(changed, cell(own));
    if (first != changed.end()) return first->index;
    return array(view).shared() ? std::optional(own) : std::nullopt;
  }

  [[nodiscard]] std::optional<trace::Act> next_write(const View& view,
                                                     uint64_t index) const override {
    const trace::Write* write = analysis::next_write(view.run.timeline, cell(index), view.moment);
    return write != nullptr ? std::optional(write->piece.act) : std::nullopt;
  }

  [[nodiscard]] std::string name(const View& view, uint64_t index) const override {
    const trace::Array& one = array(view);
    if (!one.shared()) return trace::subscripted(one.name, one.fields, index);
    return trace::subscripted(one.name, one.fields, index % one.per_block) +
           (one.count > one.per_block ? say(" of block {}", index / one.per_block) : "");
  }

  [[nodiscard]] std::string story(const View& view, uint64_t index) const override {
    return lesson::origin_of(view.run, {cell(index), view.moment}).story;
  }

  [[nodiscard]] lesson::Caption summary(const View& view) const override {
    const trace::Array& one = array(view);
    const size_t changed = changed_in(numbers_[open]).size();
    const std::string& alias = view.run.timeline.arrays.name_in(view.thread.launch, numbers_[open]);
    return {
        changed == 0 ? say("This step left {} alone.", one.name)
                     : say("This step wrote {} of {} in {}.", with_commas(changed),
                           counted(one.count, "cell"), one.name),
        say("{}{} Choose a cell to see who wrote it, and to run to its next write.",
            one.shared() ? "It is shared memory: each block has its own." : "It is global memory.",
            alias == one.name ? "" : say(" This launch calls it {}.", alias))};
  }

 private:
  [[nodiscard]] const trace::Array& array(const View& view) const {
    return view.run.timeline.arrays[numbers_[open]];
  }
  [[nodiscard]] trace::Cell cell(uint64_t index) const { return {numbers_[open], index}; }
  [[nodiscard]] std::span<const trace::Cell> changed_in(uint32_t number) const {
    return std::ranges::equal_range(changed_, number, {}, &trace::Cell::array);
  }

  std::vector<uint32_t> numbers_;  // of the items' arrays
  std::vector<trace::Cell> changed_;
};

}  // namespace

std::unique_ptr<Shelf> make_array_shelf() { return std::make_unique<ArrayShelf>(); }

}  // namespace warpwalk::gui::inspect
