#include "analysis/counters.hpp"

#include "analysis/access.hpp"
#include "analysis/counters_tally.hpp"

namespace warpwalk::analysis {
namespace {

using enum Counter;

// clang-format off
constexpr CounterInfo infos[] = {
  {launches, "launches", "launches", "Kernels that the host launched."},
  {warp_instructions, "warp_instructions", "warp instructions",
   "PTX instructions that warps ran, each counted once however many lanes took part."},
  {thread_instructions, "thread_instructions", "thread instructions",
   "The active lanes of every warp instruction, whether or not its guard let them run it."},
  {barriers, "barriers", "barriers",
   "Times that a block passed a barrier such as __syncthreads."},
  {divergent_branches, "divergent_branches", "divergent branches",
   "Branches and guarded exits that only some of a warp's active lanes took."},
  {shared_load_wavefronts, "shared_load_wavefronts", "shared load wavefronts",
   "Turns that shared memory took to serve loads. In one turn, each bank gives one word."},
  {shared_store_wavefronts, "shared_store_wavefronts", "shared store wavefronts",
   "Turns that shared memory took to serve stores. In one turn, each bank takes one word."},
  {bank_conflicts, "bank_conflicts", "bank conflicts",
   "Extra wavefronts of loads and stores whose lanes wanted different words of one bank."},
  {global_load_sectors, "global_load_sectors", "global load sectors",
   "The 32-byte sectors that each warp's loads from global memory touched, cached or not."},
  {global_store_sectors, "global_store_sectors", "global store sectors",
   "The 32-byte sectors that each warp's stores to global memory touched."},
  {global_load_bytes, "global_load_bytes", "global load bytes",
   "Bytes that threads asked to load from global memory, without atomics or constant memory."},
  {global_store_bytes, "global_store_bytes", "global store bytes",
   "Bytes that threads asked to store to global memory, without atomics."},
  {atomics, "atomics", "atomics", "Atomic operations, one for each thread that ran one."},
  {data_operations, "data_operations", "data operations",
   "Each thread's arithmetic on loaded values, with no address or loop arithmetic, and a fused "
   "multiply-add as two."},
};
// clang-format on
static_assert(std::size(infos) == Counters{}.values.size());

// Calls visit(warp's index, event's index, what that event counts).
void each_event(const trace::Launch& launch, auto visit) {
  const Tally tally(*launch.program);
  BlockTally block;
  Lanes addresses{};
  for (uint32_t w = 0; w < launch.warps.size(); ++w) {
    const trace::Warp& warp = launch.warps[w];
    if (w > 0 && warp.block != launch.warps[w - 1].block) block = {};
    WarpTally own = tally.start_warp();
    for (uint32_t e = 0; e < warp.events.size(); ++e) {
      const ptx::Instruction& in = launch.instruction(warp.events[e]);
      if (in.touches_memory()) addresses = addresses_of(warp, e, in);
      Counters counters;
      tally.add(warp.events[e], addresses, own, block, counters);
      visit(w, e, counters);
    }
  }
}

}  // namespace

std::span<const CounterInfo> all_counters() { return infos; }

Counters& Counters::operator+=(const Counters& other) {
  for (size_t i = 0; i < values.size(); ++i) values[i] += other.values[i];
  return *this;
}

Counters count(const trace::Launch& launch) {
  Counters total;
  total[launches] = 1;
  each_event(launch, [&](uint32_t, uint32_t, const Counters& counters) { total += counters; });
  return total;
}

Counts count(const trace::Timeline& timeline) {
  Counts counts;
  counts.by_phase.resize(timeline.phases.size());
  for (uint32_t first = 0; first < timeline.phases.size();
       first = timeline.launch_phases(first).second) {
    const trace::Launch& launch = timeline.launch_of(first);
    std::vector<Counters>& by_instruction = counts.by_instruction[launch.program.get()];
    by_instruction.resize(launch.program->code.size());
    counts.by_phase[first][launches] = 1;
    uint32_t next = 0;  // the phase after the event's
    uint32_t end = 0;   // of the warp's events in the event's phase
    each_event(launch, [&](uint32_t warp, uint32_t event, const Counters& counters) {
      if (event == 0) next = first, end = 0;
      while (event >= end) {
        if (const trace::Span* span = timeline.phases[next++].span_of(warp)) end = span->end;
      }
      counts.by_phase[next - 1] += counters;
      by_instruction[launch.warps[warp].events[event].pc] += counters;
    });
  }
  for (const Counters& counters : counts.by_phase) counts.total += counters;
  counts.total[launches] = timeline.trace.launches.size();
  for (const auto& [program, by_instruction] : counts.by_instruction) {
    for (size_t pc = 0; pc < by_instruction.size(); ++pc) {
      if (by_instruction[pc] == Counters{}) continue;
      counts.by_line[program->code[pc].line] += by_instruction[pc];
    }
  }
  return counts;
}

}  // namespace warpwalk::analysis
