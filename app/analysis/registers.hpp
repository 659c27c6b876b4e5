// What a thread's registers held, and which instruction put it there.
#pragma once

#include "trace/timeline.hpp"

namespace warpwalk::analysis {

// One result of one lane's instruction.
struct Definition {
  trace::Act act;
  int slot = 0;

  auto operator<=>(const Definition&) const = default;
};

// The last write to a register by the same lane, before `act`. `act.event` may be one past the end.
std::optional<Definition> definition_of(const trace::Trace& trace, const trace::Act& act,
                                        uint32_t reg);

// An operand's bits as the lane saw them before `act`. A register never written counts as 0.
uint64_t operand_value(const trace::Trace& trace, const trace::Act& act,
                       const ptx::Operand& operand);

// The lane that a shuffle read: the lane itself where the source was out of range.
int shuffled_from(const trace::Trace& trace, const trace::Act& act);

// Optimised PTX has no variable names, so a value is named by its source line. This is the last
// instruction of that line that wrote a register in the phase.
std::optional<uint32_t> naming_instruction(const trace::Timeline& timeline, uint32_t phase,
                                           int line);

// What the register of that instruction holds in one lane, at the end of the lane's part in the
// phase. Nothing for a lane that took no part.
std::optional<Definition> named_value(const trace::Timeline& timeline, uint32_t phase, uint32_t pc,
                                      uint32_t warp, int lane);

}  // namespace warpwalk::analysis
