#include "analysis/counters_tally.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "analysis/access.hpp"

namespace warpwalk::analysis {
namespace {

using enum Counter;
using ptx::Instruction;
using ptx::Op;
using ptx::Operand;
using ptx::Space;

constexpr uint64_t local_word = 4;

bool holds_number(const Operand& operand) {
  return operand.is_register() && operand.type != Type::pred;
}

bool is_private(const Instruction& in) {
  return in.space == Space::local || in.space == Space::param;
}

// For each register, whether its value may go into one that is stored, and not only into addresses
// and conditions. The last entry stands for all of local memory.
std::vector<bool> find_stored(const ptx::Program& program) {
  std::vector<bool> stored(program.registers.size() + 1);
  const size_t locals = program.registers.size();
  for (bool grew = true; std::exchange(grew, false);) {
    const auto mark = [&](size_t index) {
      grew |= !stored[index];
      stored[index] = true;
    };
    for (const Instruction& in : program.code | std::views::reverse) {
      bool wanted = in.stored_count() > 0 && (!is_private(in) || stored[locals]);
      for (const Operand& result : in.results) {
        wanted |= holds_number(result) && stored[result.index];
      }
      if (!wanted) continue;
      if (in.op == Op::ld && (in.space == Space::local || in.space == Space::generic)) mark(locals);
      // A shuffle's other inputs choose a lane, as an address chooses a cell.
      for (const Operand& input : in.inputs | std::views::take(in.op == Op::shfl ? 1 : 4)) {
        if (holds_number(input)) mark(input.index);
      }
    }
  }
  return stored;
}

uint8_t operations_of(const Instruction& in, const std::vector<bool>& stored) {
  const bool arithmetic = in.op < Op::setp || in.op == Op::redux;
  if (!arithmetic || !holds_number(in.results[0])) return 0;
  if (!is_float(in.type) && !stored[in.results[0].index]) return 0;
  return in.op == Op::fma || in.op == Op::mad ? 2 : 1;
}

void assign(LaneMask& flags, LaneMask lanes, LaneMask values) {
  flags = (flags & ~lanes) | (values & lanes);
}

LaneMask loaded_lanes(const Operand& operand, const WarpTally& warp) {
  return holds_number(operand) ? warp.loaded[operand.index] : 0;
}

// A value keeps its origin on its way through local memory, where calls and -G put it.
void follow_memory(const Instruction& in, LaneMask done, const Lanes& addresses, WarpTally& warp) {
  for (const Operand& result : in.results) {
    if (result.is_register()) assign(warp.loaded[result.index], done, is_private(in) ? 0 : done);
  }
  if (warp.loaded_locals.empty() || in.is_atomic()) return;
  const Access local = access_in(Space::local, in, done, addresses);
  for (int lane : EachLane{local.lanes}) {
    for (int i = 0; i < in.vector_length(); ++i) {
      const uint64_t word = (local.addresses[lane] + i * size_of(in.type)) / local_word;
      LaneMask& flags = warp.loaded_locals[std::min(word, warp.loaded_locals.size() - 1)];
      if (!local.load) {
        assign(flags, lane_bit(lane), loaded_lanes(in.inputs[i], warp));
      } else if (in.results[i].is_register()) {
        assign(warp.loaded[in.results[i].index], lane_bit(lane), flags);
      }
    }
  }
}

// Gives the lanes in which the instruction worked on loaded values.
LaneMask follow_registers(const Instruction& in, LaneMask done, WarpTally& warp) {
  LaneMask lanes = 0;
  if (in.op == Op::shfl || in.op == Op::redux) {
    lanes = loaded_lanes(in.inputs[0], warp) != 0 ? all_lanes : 0;
  } else {
    for (const Operand& input : in.inputs) lanes |= loaded_lanes(input, warp);
  }
  for (const Operand& result : in.results) {
    if (result.is_register()) assign(warp.loaded[result.index], done, lanes);
  }
  return lanes & done;
}

void count_access(const Instruction& in, LaneMask done, const Lanes& addresses, Counters& into) {
  const bool load = in.op == Op::ld;
  if (in.space == Space::global || in.space == Space::generic) {
    const Access global = access_in(Space::global, in, done, addresses);
    into[load ? global_load_sectors : global_store_sectors] += count_sectors(global);
    into[load ? global_load_bytes : global_store_bytes] += count_lanes(global.lanes) * global.bytes;
  }
  if (in.space == Space::shared || in.space == Space::generic) {
    const Service service = serve(access_in(Space::shared, in, done, addresses));
    into[load ? shared_load_wavefronts : shared_store_wavefronts] += service.wavefronts;
    into[bank_conflicts] += service.conflicts();
  }
}

}  // namespace

Tally::Tally(const ptx::Program& program) : program_(program) {
  const std::vector<bool> stored = find_stored(program);
  for (const Instruction& in : program.code) operations_.push_back(operations_of(in, stored));
}

WarpTally Tally::start_warp() const {
  return {std::vector<LaneMask>(program_.registers.size()),
          std::vector<LaneMask>(ptx::align_up(program_.local_bytes, local_word) / local_word)};
}

void Tally::add(const trace::Event& event, const Lanes& addresses, WarpTally& warp,
                BlockTally& block, Counters& into) const {
  const Instruction& in = program_.code[event.pc];
  ++into[warp_instructions];
  into[thread_instructions] += count_lanes(event.active);
  if (event.done == 0) return;
  if (in.touches_memory()) {
    follow_memory(in, event.done, addresses, warp);
    if (in.is_atomic()) {
      into[atomics] += count_lanes(event.done);
    } else {
      count_access(in, event.done, addresses, into);
    }
  } else if (in.jumps() || in.op == Op::exit) {
    into[divergent_branches] += event.done != event.active ? 1 : 0;
  } else {
    const LaneMask lanes = follow_registers(in, event.done, warp);
    into[data_operations] += operations_[event.pc] * count_lanes(lanes);
  }
  // Any thread may have left by now, so the first to pass a barrier speaks for the block.
  for (int lane : EachLane{in.is_block_barrier() ? event.done : 0}) {
    if (++warp.barriers[lane] <= block.barriers) continue;
    ++block.barriers;
    ++into[barriers];
  }
}

}  // namespace warpwalk::analysis
