#include "analysis/dataflow.hpp"

#include <algorithm>
#include <map>

namespace warpwalk::analysis {
namespace {

using ptx::Op;
using trace::Act;

constexpr size_t most_visits = 400;

class Search {
 public:
  Search(const trace::Timeline& timeline, const Stop& stop)
      : timeline_(timeline), trace_(timeline.trace), stop_(stop) {}

  void follow(const Act& act, const ptx::Operand& operand) {
    if (!operand.is_register() || operand.type == Type::pred) return;
    const auto definition = definition_of(trace_, act, operand.index);
    if (definition && !std::ranges::contains(queue_, *definition)) queue_.push_back(*definition);
  }

  void look_into(const Definition& value) {
    const Act act = value.act;
    const ptx::Instruction& in = trace_.instruction(act);
    if (in.touches_memory()) {
      if (const auto location = timeline_.arrays.locate(act, value.slot * size_of(in.type))) {
        found_.push_back({value, location->cell});
      } else if (trace_.target(act).space == ptx::Space::local) {
        follow_spill(value);
      }
    } else if (in.op == Op::shfl) {
      follow({act.launch, act.warp, act.event, shuffled_from(trace_, act)}, in.inputs[0]);
    } else if (in.op == Op::selp) {
      follow(act, in.inputs[operand_value(trace_, act, in.inputs[2]) != 0 ? 0 : 1]);
    } else {
      for (const ptx::Operand& input : in.inputs) follow(act, input);
    }
  }

  std::vector<Source> finish() {
    for (size_t next = 0; next < std::min(queue_.size(), most_visits); ++next) {
      const Definition value = queue_[next];
      if (stop_ && stop_(value)) {
        found_.push_back({value});
      } else {
        look_into(value);
      }
    }
    return std::move(found_);
  }

 private:
  // Debug builds and calls pass values through local memory.
  void follow_spill(const Definition& load) {
    const ptx::Instruction& in = trace_.instruction(load.act);
    const uint64_t address = trace_.target(load.act).address + load.slot * size_of(in.type);
    for (Act act = load.act; act.event-- > 0;) {
      const ptx::Instruction& store = trace_.instruction(act);
      if (store.op != Op::st || !has_lane(trace_.event(act).done, act.lane)) continue;
      const ptx::Target target = trace_.target(act);
      const uint64_t element = (address - target.address) / size_of(store.type);
      if (target.space == ptx::Space::local && element < store.inputs.size()) {
        follow(act, store.inputs[element]);
        return;
      }
    }
  }

  const trace::Timeline& timeline_;
  const trace::Trace& trace_;
  const Stop& stop_;
  std::vector<Definition> queue_;
  std::vector<Source> found_;
};

// The lanes in which an instruction worked on data; `data` has those lanes for each register, and
// `handed` for each argument and result of a call.
LaneMask spread(const ptx::Instruction& in, LaneMask done, std::vector<LaneMask>& data,
                std::map<uint64_t, LaneMask>& handed) {
  LaneMask lanes = 0;
  for (const ptx::Operand& input : in.inputs) {
    if (input.is_register() && input.type != Type::pred) lanes |= data[input.index];
  }
  if (in.touches_memory() && in.space == ptx::Space::local && !in.base.is_register()) {
    LaneMask& slot = handed[in.base.bits + in.offset];
    if (in.op == Op::st) slot = (slot & ~done) | (lanes & done);
    lanes = slot;
  }
  if (trace::moves_data(in) && (in.op != Op::shfl || lanes != 0)) lanes = all_lanes;
  for (const ptx::Operand& result : in.results) {
    if (result.is_register()) data[result.index] = (data[result.index] & ~done) | (lanes & done);
  }
  return lanes & done;
}

}  // namespace

std::vector<Source> sources_of(const trace::Timeline& timeline, const Definition& value,
                               const Stop& stop) {
  Search search(timeline, stop);
  search.look_into(value);
  return search.finish();
}

std::vector<Source> sources_of(const trace::Timeline& timeline, const trace::Write& write,
                               const Stop& stop) {
  const Act& act = write.piece.act;
  const ptx::Instruction& in = timeline.trace.instruction(act);
  Search search(timeline, stop);
  if (in.is_atomic()) search.look_into({act});
  search.follow(act, in.is_atomic() ? in.inputs.back()
                                    : in.inputs[write.piece.slot - trace::stored_slot(in)]);
  return search.finish();
}

std::vector<uint64_t> count_additions(const trace::Timeline& timeline) {
  std::vector<uint64_t> counts(timeline.phases.size());
  std::vector<LaneMask> data;
  for (uint32_t first = 0; first < counts.size(); first = timeline.launch_phases(first).second) {
    const trace::Launch& launch = timeline.launch_of(first);
    for (uint32_t warp = 0; warp < launch.warps.size(); ++warp) {
      data.assign(launch.program->registers.size(), 0);
      std::map<uint64_t, LaneMask> handed;
      const std::vector<trace::Event>& events = launch.warps[warp].events;
      for (uint32_t e = 0, phase = first; e < events.size(); ++phase) {
        const trace::Span* span = timeline.phases[phase].span_of(warp);
        for (; span != nullptr && e < span->end; ++e) {
          const ptx::Instruction& in = launch.instruction(events[e]);
          const LaneMask lanes = spread(in, events[e].done, data, handed);
          const bool address = size_of(in.type) == 8 && !is_float(in.type);
          if (in.op == Op::add && !address) counts[phase] += count_lanes(lanes);
        }
      }
    }
  }
  return counts;
}

}  // namespace warpwalk::analysis
