// How two runs differ, in words.
#pragma once

#include "lesson/words.hpp"

namespace warpwalk::lesson {

// What sets a run apart from another: "Blelloch, block size 4". Empty where nothing does.
std::string distinction(const Run& run, const Run& other);

// "2× as many", "25% fewer" or "the same"
std::string change_text(double from, double to);

// The launches' shapes, and the counters that changed most.
Caption compare(const Run& pinned, const Run& present);

}  // namespace warpwalk::lesson
