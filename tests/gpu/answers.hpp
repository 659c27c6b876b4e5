// A recording in short: a line for each instruction of each kernel, and for each name of a buffer.
// A line holds a hash of all that must be exact, then the approximate values in full.
#pragma once

#include "engine/machine.hpp"

namespace warpwalk::test {

std::string answers_text(const engine::Recording& recording);

// A line for each place where the recording differs from the text. Lines with # are skipped.
std::string answer_differences(const engine::Recording& recording, std::string_view text);

}  // namespace warpwalk::test
