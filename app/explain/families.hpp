// The notes of each family of instructions, for a lane that ran the instruction.
#pragma once

#include "explain/notes.hpp"

namespace warpwalk::explain {

// Arithmetic, logic, comparisons, moves and conversions.
Note describe_arithmetic(const trace::Timeline& timeline, const trace::Act& act);
// Loads, stores and atomics.
Note describe_access(const trace::Timeline& timeline, const trace::Act& act);

}  // namespace warpwalk::explain
