// The registers of the selected warp, each across its 32 lanes.
#include <algorithm>

#include "base/text.hpp"
#include "gui/inspect/shelf.hpp"
#include "lesson/origins.hpp"

namespace warpwalk::gui::inspect {
namespace {

using lesson::View;

class RegisterShelf : public Shelf {
 public:
  size_t stock(const View& view, trace::Moment before) override {
    const trace::Span span = view.span();
    const uint32_t since =
        before.phase == view.phase() ? std::max(before.end, span.begin) : span.begin;
    registers_ = analysis::registers_at(view.launch(), view.thread.warp, since, view.reached());
    items.clear();
    // After a whole phase, the newest write is often a loop's counter, so its lit lines go first.
    std::tuple<bool, bool, uint32_t> best;
    size_t telling = 0;
    for (const analysis::Register& held : registers_) {
      const ptx::Instruction& in = view.launch().program->code[held.pc];
      const bool lit = held.fresh != 0 && view.moment.whole() && held.type != Type::pred &&
                       std::ranges::contains(view.step().lines, in.line);
      const std::tuple rank(lit, held.written != 0, std::ranges::max(held.events));
      if (rank > best) telling = items.size();
      best = std::max(best, rank);
      items.push_back({held.name, in.opcode, held.fresh != 0, held.written != 0});
    }
    return telling;
  }

  [[nodiscard]] Extent extent(const View& /*view*/) const override { return {warp_size}; }

  [[nodiscard]] Type type(const View& view) const override {
    if (held().written == 0) return held().type;
    const Type shown = lesson::shown_type(view.run, definition(view, first_lane(held().written)));
    return size_of(shown) == size_of(held().type) ? shown : held().type;
  }

  [[nodiscard]] Entry::Look look(const View& view, uint64_t lane) const override {
    if (!has_lane(view.launch().shape.lanes_of(view.warp().number), lane))
      return Entry::Look::absent;
    if (has_lane(held().fresh, lane)) return Entry::Look::changed;
    return has_lane(held().written, lane) ? Entry::Look::held : Entry::Look::unwritten;
  }

  [[nodiscard]] std::optional<uint64_t> bits(const View& /*view*/, uint64_t lane) const override {
    return has_lane(held().written, lane) ? std::optional(held().bits[lane]) : std::nullopt;
  }

  [[nodiscard]] std::optional<uint64_t> focus(const View& view) const override {
    return view.thread.lane;
  }

  [[nodiscard]] std::optional<trace::Act> next_write(const View& view,
                                                     uint64_t lane) const override {
    const std::vector<trace::Event>& events = view.warp().events;
    for (uint32_t e = view.reached(); e < events.size(); ++e) {
      if (!has_lane(events[e].done, lane)) continue;
      for (const ptx::Operand& result : view.launch().instruction(events[e]).results) {
        if (result.is_register() && result.index == held().number)
          return trace::Act{view.thread.launch, view.thread.warp, e, static_cast<int>(lane)};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string name(const View& /*view*/, uint64_t lane) const override {
    return say("{} in lane {}", held().name, lane);
  }

  [[nodiscard]] std::string story(const View& view, uint64_t lane) const override {
    if (look(view, lane) == Entry::Look::absent) return "The lane has no thread.";
    if (!has_lane(held().written, lane)) return "The lane has not written it.";
    return lesson::origin_of(view.run, {{}, view.moment, definition(view, lane)}).story;
  }

  [[nodiscard]] lesson::Caption summary(const View& view) const override {
    const ptx::Program& program = *view.launch().program;
    const ptx::Instruction& in = program.code[held().pc];
    const int line = program.place(held().pc).line;
    const std::string whose = say("warp {} of block {}", view.warp().number, view.warp().block);
    if (held().written == 0) {
      return {say("No lane of {} has written {}.", whose, held().name),
              say("Line {} would: {} {}", line, in.opcode, in.operand_text)};
    }
    return {held().fresh != 0 ? say("This step wrote {} in {} of {}.", held().name,
                                    counted(count_lanes(held().fresh), "lane"), whose)
                              : say("This step left {} alone in {}.", held().name, whose),
            say("Its newest write is on line {}: {} {}", line, in.opcode, in.operand_text)};
  }

 private:
  [[nodiscard]] const analysis::Register& held() const { return registers_[open]; }
  [[nodiscard]] analysis::Definition definition(const View& view, int lane) const {
    return {{view.thread.launch, view.thread.warp, held().events[lane], lane}, held().slots[lane]};
  }

  std::vector<analysis::Register> registers_;
};

}  // namespace

std::unique_ptr<Shelf> make_register_shelf() { return std::make_unique<RegisterShelf>(); }

}  // namespace warpwalk::gui::inspect
