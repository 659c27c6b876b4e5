#include "explain/history.hpp"

#include <algorithm>

#include "ptx/shuffle.hpp"

namespace warpwalk::explain {
namespace {

constexpr uint32_t near_events = 128;
constexpr uint32_t far_events = 8192;
constexpr uint32_t most_spill_events = 512;

int slot_writing(const Instruction& in, uint32_t reg) {
  const auto found = std::ranges::find_if(in.results, [&](const Operand& result) {
    return result.is_register() && result.index == reg;
  });
  return found == in.results.end() ? -1 : static_cast<int>(found - in.results.begin());
}

// The lane's first run of an instruction, if that was early in the trace and before `act`.
std::optional<Act> first_run(const Trace& trace, const Act& act, uint32_t pc) {
  const std::vector<trace::Event>& events = trace.warp(act).events;
  for (uint32_t e = 0; e < std::min(act.event, far_events); ++e) {
    if (events[e].pc == pc && has_lane(events[e].done, act.lane)) {
      return Act{act.launch, act.warp, e, act.lane};
    }
  }
  return std::nullopt;
}

// The instruction that writes a register, if there is just one and it is in no loop.
std::optional<uint32_t> sole_writer(const std::vector<Instruction>& code, uint32_t reg) {
  std::optional<uint32_t> writer;
  for (uint32_t pc = 0; pc < code.size(); ++pc) {
    if (writer && code[pc].op == Op::bra && code[pc].target <= *writer) return std::nullopt;
    if (slot_writing(code[pc], reg) < 0) continue;
    if (writer) return std::nullopt;
    writer = pc;
  }
  return writer;
}

std::optional<Input> spilled_input(const Trace& trace, const Definition& load) {
  const Instruction& in = trace.instruction(load.act);
  const uint64_t address = trace.target(load.act).address + load.slot * size_of(in.type);
  const uint32_t oldest = load.act.event - std::min(load.act.event, most_spill_events);
  for (Act act = load.act; act.event-- > oldest;) {
    const Instruction& store = trace.instruction(act);
    if (store.op != Op::st || !has_lane(trace.event(act).done, act.lane)) continue;
    const ptx::Target target = trace.target(act);
    const uint64_t element = (address - target.address) / size_of(store.type);
    if (target.space != ptx::Space::local || element >= store.inputs.size()) continue;
    if (size_of(store.type) != size_of(in.type)) break;
    return Input{act, &store.inputs[element]};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Definition> writer_of(const Trace& trace, const Input& input) {
  if (!input.operand->is_register()) return std::nullopt;
  const uint32_t reg = input.operand->index;
  const std::vector<Instruction>& code = trace.launches[input.act.launch].program->code;
  const std::vector<trace::Event>& events = trace.warp(input.act).events;
  Act act = input.act;
  for (uint32_t steps = 0; steps < far_events && act.event-- > 0; ++steps) {
    const trace::Event& event = events[act.event];
    if (has_lane(event.done, act.lane)) {
      if (const int slot = slot_writing(code[event.pc], reg); slot >= 0) return {{act, slot}};
    }
    // What a long loop never writes was most likely set up near the start.
    if (steps != near_events || code.size() > far_events) continue;
    const auto pc = sole_writer(code, reg);
    const auto first = pc ? first_run(trace, act, *pc) : std::nullopt;
    if (first) return {{*first, slot_writing(code[*pc], reg)}};
  }
  return std::nullopt;
}

std::optional<uint64_t> bits_of(const Trace& trace, const Input& input) {
  const Operand& operand = *input.operand;
  if (!operand.is_register()) return analysis::operand_value(trace, input.act, operand);
  const auto writer = writer_of(trace, input);
  if (!writer) return std::nullopt;
  return (trace.value(writer->act, writer->slot) ^ (operand.negated ? 1 : 0)) &
         mask_of(operand.type);
}

std::optional<int> source_lane(const Trace& trace, const Act& act) {
  const Instruction& in = trace.instruction(act);
  const auto distance = bits_of(trace, {act, &in.inputs[1]});
  const auto bounds = bits_of(trace, {act, &in.inputs[2]});
  if (!distance || !bounds) return std::nullopt;
  return ptx::shuffle_source(in, act.lane, *distance, *bounds);
}

std::optional<Input> copied_input(const Trace& trace, const Definition& value) {
  Act act = value.act;
  const Instruction& in = trace.instruction(act);
  if (in.op == Op::mov && in.inputs.size() == in.results.size()) return {{act, &in.inputs[0]}};
  if (in.op == Op::selp) {
    const auto first = bits_of(trace, {act, &in.inputs[2]});
    if (first) return {{act, &in.inputs[*first != 0 ? 0 : 1]}};
  }
  if (in.op == Op::shfl && value.slot == 0) {
    act.lane = source_lane(trace, act).value_or(act.lane);
    return {{act, &in.inputs[0]}};
  }
  if (in.op == Op::ld && trace.target(act).space == ptx::Space::local) {
    return spilled_input(trace, value);
  }
  return std::nullopt;
}

std::optional<Definition> Ancestry::next() {
  if (visited_ == queue_.size()) return std::nullopt;
  return queue_[visited_++];
}

void Ancestry::follow(const Input& input) {
  if (!input.operand->is_register()) return;
  auto writer = queue_.size() < most_visits_ ? writer_of(trace_, input) : std::nullopt;
  complete_ &= writer.has_value();
  if (!writer || std::ranges::contains(queue_, *writer)) return;
  const uint32_t pc = trace_.event(writer->act).pc;
  const auto same = [&](const Definition& seen) {
    return seen.slot == writer->slot && trace_.event(seen.act).pc == pc;
  };
  if (std::ranges::any_of(queue_, same)) {
    if (const auto first = first_run(trace_, writer->act, pc)) {
      writer->act = *first;
      complete_ = false;
    }
  }
  if (!std::ranges::contains(queue_, *writer)) queue_.push_back(*writer);
}

}  // namespace warpwalk::explain
