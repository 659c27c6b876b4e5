// A run's report, as `run` and `sweep` print it.
#pragma once

#include "cli/json.hpp"
#include "lesson/outcome.hpp"

namespace warpwalk::cli {

// "none", "passed" or "failed".
const char* verdict_of(const lesson::Outcome& outcome);
size_t count_steps(const lesson::Outcome& outcome);

Json report_json(const lesson::Outcome& outcome, bool buffers);

}  // namespace warpwalk::cli
