// Instructions that lanes run together: shuffles, votes and barriers. A path waits at one until
// all who take part have come; its results are then worked out for all of them at once.
#pragma once

#include "engine/cpu/state.hpp"

namespace warpwalk::engine::cpu {

bool needs_company(const ptx::Instruction& in);

// Clears the paths whose warp-wide instruction now has all its lanes. True if there were any.
bool meet_in_warp(const Running& running);
// Clears the block's barrier if every thread that has not exited waits at one.
bool meet_in_block(Grid& grid, Block& block);
// Says why a block in which nothing can move is stuck.
void report_deadlock(Grid& grid, Block& block);

}  // namespace warpwalk::engine::cpu
