// Runs a host program on a plain machine, and notes its steps in a plan.
#pragma once

#include "lesson/full/store.hpp"

namespace warpwalk::lesson::full {

// The plan must have its request, spec and unit. A size that does not fit is refused before any
// buffer is made or filled.
Result<> run_and_note(Plan& plan, Store& store, bool checking);

}  // namespace warpwalk::lesson::full
