// What a run did, counted from its trace. These count PTX, where a profiler counts SASS.
#pragma once

#include <map>
#include <span>

#include "trace/timeline.hpp"

namespace warpwalk::analysis {

enum class Counter : uint8_t {
  launches,
  warp_instructions,
  thread_instructions,
  barriers,
  divergent_branches,
  shared_load_wavefronts,
  shared_store_wavefronts,
  bank_conflicts,
  global_load_sectors,
  global_store_sectors,
  global_load_bytes,
  global_store_bytes,
  atomics,
  data_operations,
};

struct CounterInfo {
  Counter counter;
  std::string_view name;   // its key in JSON: "bank_conflicts"
  std::string_view label;  // "bank conflicts"
  std::string_view help;   // what exactly it counts, in a sentence
};

// In the order of Counter.
std::span<const CounterInfo> all_counters();

struct Counters {
  std::array<uint64_t, static_cast<size_t>(Counter::data_operations) + 1> values{};

  uint64_t& operator[](Counter counter) { return values[static_cast<size_t>(counter)]; }
  uint64_t operator[](Counter counter) const { return values[static_cast<size_t>(counter)]; }
  Counters& operator+=(const Counters& other);
  bool operator==(const Counters&) const = default;
};

struct Counts {
  Counters total;
  std::vector<Counters> by_phase;
  std::map<const ptx::Program*, std::vector<Counters>> by_instruction;  // over all its launches
  std::map<int, Counters> by_line;
};

Counts count(const trace::Timeline& timeline);

}  // namespace warpwalk::analysis
