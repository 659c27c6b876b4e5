// From a card's log to a trace's events.
#pragma once

#include <span>

#include "engine/gpu/layout.hpp"
#include "trace/trace.hpp"

namespace warpwalk::engine::gpu {

// A record's place is kept in 32 bits.
inline constexpr uint64_t most_log_bytes = record_alignment << 31;

// How long the log is if the card's warps do just what the launch's did.
uint64_t expected_log_bytes(const Layout& layout, const trace::Launch& launch);

struct Logged {
  std::vector<trace::Warp> warps;
  // For each warp and event, where its record starts, in units of record_alignment.
  std::vector<std::vector<uint32_t>> records;
};

// Gives the same warps as the launch has, with the log's events.
Result<Logged> read_log(const Layout& layout, const trace::Launch& launch,
                        std::span<const std::byte> log);

}  // namespace warpwalk::engine::gpu
