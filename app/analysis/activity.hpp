// How well a launch fills its warps. Each instruction that a warp issues has 32 lane slots.
#pragma once

#include "trace/timeline.hpp"

namespace warpwalk::analysis {

// Whether some of the lanes that came to a branch took it, and some did not.
inline bool splits(const ptx::Instruction& in, const trace::Event& event) {
  return (in.jumps() || in.op == ptx::Op::exit) && event.done != 0 && event.done != event.active;
}

struct Slots {
  uint64_t working = 0;
  uint64_t masked = 0;  // the lane has a thread, which went another way or has left
  uint64_t empty = 0;   // the lane has no thread
  uint64_t splits = 0;

  [[nodiscard]] uint64_t all() const { return working + masked + empty; }
  Slots& operator+=(const Slots& other);
};

// What a warp does in a phase once it has run its own instructions.
struct Rest {
  enum class Kind : uint8_t { goes_on, waits, finished };
  Kind kind = Kind::goes_on;
  uint32_t until = 0;  // for a wait: the instructions of the slowest warp of its block
};

struct Activity {
  uint32_t first_phase = 0;
  std::vector<uint32_t> longest;  // for each of the launch's phases, the most that a warp issues
  std::vector<Slots> by_warp;
  Slots total;
  uint64_t split_warps = 0;
  int most_split_line = 0;
};

// Of the launch that `phase` belongs to.
Activity find_activity(const trace::Timeline& timeline, uint32_t phase);
Rest rest_of(const trace::Timeline& timeline, uint32_t phase, uint32_t warp);

// Neighbouring events that look alike.
struct Stretch {
  enum class Kind : uint8_t { plain, load, store, barrier };
  uint32_t begin = 0;
  uint32_t end = 0;
  LaneMask lanes = 0;
  Kind kind = Kind::plain;
  bool ends_in_split = false;
};

// Events are taken `stride` at a time, and the first of them speaks for the rest.
std::vector<Stretch> stretches_of(const trace::Launch& launch, trace::Span span, uint32_t stride);

}  // namespace warpwalk::analysis
