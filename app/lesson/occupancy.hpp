// The occupancy of a recorded launch.
#pragma once

#include "analysis/occupancy.hpp"
#include "lesson/outcome.hpp"

namespace warpwalk::lesson {

// `chosen` unless it is 0. Then the card at hand; or with none that can run the kernel, the oldest
// architecture that can, which is sm_75 unless the PTX asks for more.
int architecture_for(const Outcome& outcome, int chosen);

// It runs ptxas unless the answer is cached. Any thread may call it.
Result<analysis::Occupancy> occupancy_of(const Outcome& outcome, uint32_t launch, int architecture,
                                         const std::stop_token& stop = {});

}  // namespace warpwalk::lesson
