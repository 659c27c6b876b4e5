// Loads, stores and atomics in probed code. Registers hold flat addresses, as on the CPU engine, so
// each access looks its address up, and one that strays is reported and sent somewhere harmless.
#pragma once

#include "engine/gpu/spelling.hpp"

namespace warpwalk::engine::gpu {

// Runs the instruction under `guard` ("@%guard " or nothing). Gives the operands that then hold
// the values of its slots.
std::vector<std::string> add_access(Listing& out, const ptx::Program& program, uint32_t pc,
                                    const std::string& guard);

}  // namespace warpwalk::engine::gpu
