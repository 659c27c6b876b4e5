// Where lanes that part at a branch meet again.
#pragma once

#include <vector>

#include "ptx/program.hpp"

namespace warpwalk::ptx {

// Sets each instruction's `rejoin` to its immediate post-dominator, or to code.size() where the
// ways meet only by ending. Keeps only the labels that something jumps to.
void find_rejoins(std::vector<Instruction>& code);

}  // namespace warpwalk::ptx
