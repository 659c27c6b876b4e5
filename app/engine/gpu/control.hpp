// What the host and a probed kernel tell each other. The probes read these by their offsets.
#pragma once

#include <cstdint>

namespace warpwalk::engine::gpu {

// How long the loops of a launch may run: less than a display's watchdog allows.
inline constexpr uint64_t most_nanoseconds = 1'500'000'000;

// The kernel's one parameter. All addresses are the card's own.
struct Settings {
  uint64_t report = 0;
  uint64_t log = 0;
  uint64_t log_bytes = 0;     // past these is room for one record, where unwanted ones land
  uint64_t params = 0;        // the bytes of the original kernel's parameters
  uint64_t kept = 0;          // a bit for each block that logs
  uint64_t last_kept = 0;     // the last bit, which stands for all later blocks too
  uint64_t extents = 0;       // one for each region of the flat address space
  uint32_t last_extent = 0;   // an empty one, which stands for all later regions too
  uint32_t shared_bytes = 0;  // static and extern
};

// Where a buffer lies on the card.
struct alignas(16) Extent {
  uint64_t address = 0;
  uint64_t bytes = 0;
};

// Starts as zeros. An instruction is named by its pc + 1.
struct alignas(16) Report {
  uint64_t spare[4] = {};  // where stray accesses land
  uint64_t logged = 0;     // bytes reserved, which may be more than the log has
  uint64_t started = 0;    // by the card's timer
  uint32_t strayed = 0;    // an access that was out of bounds or misaligned
  uint32_t trapped = 0;
  uint32_t gave_up = 0;  // a loop that found the log full or the time over
};

}  // namespace warpwalk::engine::gpu
