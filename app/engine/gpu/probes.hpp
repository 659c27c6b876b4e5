// A Program as a kernel that logs all it does. Its one parameter is a Settings.
#pragma once

#include "engine/gpu/layout.hpp"

namespace warpwalk::engine::gpu {

inline constexpr const char* probed_kernel = "probed";

// The same text serves every launch of the program.
std::string probed_ptx(const ptx::Program& program, const Layout& layout);

}  // namespace warpwalk::engine::gpu
