// A trace, indexed so that any cell can be looked up at any moment. Nothing is replayed or undone,
// so going back is as exact and as quick as going on.
#pragma once

#include <span>

#include "trace/arrays.hpp"
#include "trace/phases.hpp"

namespace warpwalk::trace {

// All earlier phases are over. Of this one, either all is too, or one warp has run up to an event
// and the others have not begun.
struct Moment {
  static constexpr uint32_t all_warps = ~uint32_t{0};
  uint32_t phase = 0;
  uint32_t warp = all_warps;
  uint32_t end = 0;  // the warp's first event that has not run

  static Moment after(uint32_t phase) { return {phase}; }
  static Moment before(uint32_t phase) { return {phase, 0, 0}; }

  [[nodiscard]] bool whole() const { return warp == all_warps; }
  [[nodiscard]] bool includes(uint32_t in_phase, const Act& act) const {
    if (in_phase != phase) return in_phase < phase;
    return whole() || (act.warp == warp && act.event < end);
  }
  bool operator==(const Moment&) const = default;
};

// One lane's store into one cell.
struct Write {
  Cell cell;
  Piece piece;
  uint32_t phase = 0;
  uint32_t sequence = 0;
};

class Timeline {
 public:
  // The trace must outlive it.
  Timeline(const Trace& recorded, const std::set<int>& ending_lines);

  const Trace& trace;
  const Arrays arrays;
  const std::vector<Phase> phases;

  [[nodiscard]] const Launch& launch_of(uint32_t phase) const {
    return trace.launches[phases[phase].launch];
  }
  // The phases [first, second) of the launch that `phase` belongs to.
  [[nodiscard]] std::pair<uint32_t, uint32_t> launch_phases(uint32_t phase) const;
  [[nodiscard]] uint32_t phase_of(const Act& act) const;

  // Calls visit(act, instruction) for each lane of each event of a phase that passes `wanted`.
  void each_act(uint32_t phase, auto wanted, auto visit) const {
    const Launch& launch = launch_of(phase);
    for (const Span& span : phases[phase].spans) {
      for (uint32_t e = span.begin; e < span.end; ++e) {
        const Event& event = launch.warps[span.warp].events[e];
        const ptx::Instruction& in = launch.instruction(event);
        if (!wanted(in)) continue;
        for (int lane : EachLane{event.done})
          visit(Act{phases[phase].launch, span.warp, e, lane}, in);
      }
    }
  }

  // The writes to a cell, oldest first.
  [[nodiscard]] std::span<const Write> writes(Cell cell) const;
  // The arrays that a phase writes, rising.
  [[nodiscard]] const std::vector<uint32_t>& written_in(uint32_t phase) const {
    return written_[phase];
  }
  // The newest write by a kernel, or null.
  [[nodiscard]] const Write* last_write(Cell cell, Moment moment) const;
  // Appends the pieces that make up a cell. None if nothing has written it yet.
  void pieces(Cell cell, Moment moment, std::vector<Piece>& into) const;
  [[nodiscard]] std::optional<uint64_t> value(Cell cell, Moment moment) const;

 private:
  void add_writes(const Act& act, const ptx::Instruction& in, uint32_t phase);
  void settle_atomics(std::span<Write> writes) const;

  std::vector<Write> writes_;  // by cell, then oldest first
  std::vector<std::vector<uint32_t>> written_;
  std::vector<std::vector<uint32_t>> host_writes_;  // of each buffer
};

}  // namespace warpwalk::trace
