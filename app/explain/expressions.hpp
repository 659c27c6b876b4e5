// Rebuilds the C expression that a register holds, such as "2 * threadIdx.x + 1".
#pragma once

#include "explain/history.hpp"

namespace warpwalk::explain {

// In parameters, special registers and cells. Nothing where it would be too long to take in.
std::optional<std::string> expression_of(const Timeline& timeline, const Definition& value);

// The parameter or cell that a load or an atomic read.
std::string loaded_name(const Timeline& timeline, const Definition& load);

}  // namespace warpwalk::explain
