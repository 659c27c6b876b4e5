#include "analysis/contents.hpp"

#include <algorithm>

namespace warpwalk::analysis {

std::vector<Register> registers_at(const trace::Launch& launch, uint32_t warp, uint32_t since,
                                   uint32_t end) {
  const ptx::Program& program = *launch.program;
  std::vector<Register> registers;
  std::vector<int> place(program.registers.size(), -1);
  for (uint32_t pc = 0; pc < program.code.size(); ++pc) {
    for (const ptx::Operand& result : program.code[pc].results) {
      if (!result.is_register() || place[result.index] >= 0) continue;
      place[result.index] = static_cast<int>(registers.size());
      registers.push_back({result.name, result.index, program.registers[result.index], pc});
    }
  }
  const trace::Warp& record = launch.warps[warp];
  for (uint32_t e = end; e-- > 0;) {
    const trace::Event& event = record.events[e];
    const std::vector<ptx::Operand>& results = launch.instruction(event).results;
    for (int slot = 0; slot < std::ssize(results); ++slot) {
      if (!results[slot].is_register()) continue;
      Register& held = registers[place[results[slot].index]];
      if (held.written == 0 && event.done != 0) held.pc = event.pc;
      for (int lane : EachLane{event.done & ~held.written}) {
        held.bits[lane] = record.value(e, slot, lane);
        held.events[lane] = e;
        held.slots[lane] = slot;
      }
      held.written |= event.done;
      if (e >= since) held.fresh |= event.done;
    }
  }
  return registers;
}

std::vector<trace::Cell> written_between(const trace::Timeline& timeline, trace::Moment before,
                                         trace::Moment now) {
  std::vector<trace::Cell> cells;
  timeline.each_act(
      now.phase, [](const ptx::Instruction& in) { return in.stored_count() > 0; },
      [&](const trace::Act& act, const ptx::Instruction& in) {
        if (!now.includes(now.phase, act) || before.includes(now.phase, act)) return;
        for (int done = 0; done < in.access_bytes();) {
          const auto location = timeline.arrays.locate(act, done);
          if (!location) return;
          cells.push_back(location->cell);
          done += size_of(timeline.arrays[location->cell.array].type) - location->byte;
        }
      });
  std::ranges::sort(cells);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

// Within a phase a moment holds one warp's writes only, so "not yet written" alone would go round
// in circles between two warps.
const trace::Write* next_write(const trace::Timeline& timeline, trace::Cell cell,
                               trace::Moment moment) {
  const trace::Write* next = nullptr;
  for (const trace::Write& write : timeline.writes(cell)) {
    if (write.phase == moment.phase && moment.includes(write.phase, write.piece.act))
      next = nullptr;
    if (next == nullptr && write.phase == moment.phase &&
        !moment.includes(write.phase, write.piece.act)) {
      next = &write;
    }
  }
  if (next != nullptr) return next;
  for (const trace::Write& write : timeline.writes(cell)) {
    if (write.phase > moment.phase && (next == nullptr || write.phase < next->phase)) next = &write;
  }
  return next;
}

std::string spell(uint64_t bits, Type type, Notation notation, int digits) {
  const int size = size_of(type);
  bits &= mask_of(type);
  if (type == Type::pred) return bits != 0 ? "true" : "false";
  if (notation == Notation::hex) return say("0x{:0{}x}", bits, 2 * size);
  if (notation == Notation::real && size > 1) {
    return format_value(bits, is_float(type) ? type : *ptx_type(say("f{}", 8 * size)), digits);
  }
  const bool bare = is_float(type) || is_untyped(type);
  return format_value(bits, bare ? *ptx_type(say("s{}", 8 * size)) : type);
}

}  // namespace warpwalk::analysis
