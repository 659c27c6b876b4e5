// From a Statement's words to an Instruction, checked well enough for the engines to trust it.
#pragma once

#include <functional>

#include "ptx/module.hpp"
#include "ptx/program.hpp"

namespace warpwalk::ptx {

// Turns a name into a register or a symbol's address. A symbol also sets `space` to its own.
using Lookup = std::function<Result<Operand>(const std::string& name, Space& space)>;

// Leaves labels and calls to the linker. Its messages have no place.
Result<Instruction> decode(const Statement& statement, const Lookup& lookup);

}  // namespace warpwalk::ptx
