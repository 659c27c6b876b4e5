// The start of a probed kernel: its declarations, and the registers that all probes rely on.
#pragma once

#include "engine/gpu/spelling.hpp"

namespace warpwalk::engine::gpu {

// Leaves the kernel's brace open.
void add_prologue(Listing& out, const ptx::Program& program);

}  // namespace warpwalk::engine::gpu
