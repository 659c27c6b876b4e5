// Holds two recordings against each other. Both give a line for each of the first differences at
// each place, or nothing.
#pragma once

#include "engine/machine.hpp"

namespace warpwalk::test {

// Each thread's instructions, guards and values, however its warp's lanes were grouped.
std::string thread_differences(const trace::Trace& cpu, const trace::Trace& card);
std::string memory_differences(const engine::Recording& a, const engine::Recording& b);

}  // namespace warpwalk::test
