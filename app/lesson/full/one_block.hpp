// One block of a full-size launch, as a run that can be walked.
#pragma once

#include "lesson/full/player.hpp"
#include "lesson/run.hpp"

namespace warpwalk::lesson::full {

// The CPU engine runs that block alone, on the buffers as the launches before left them. The run
// has the real grid and indices, and borrows its words from `small`, a run of the same variant.
Result<RunPtr> walk_block(Player& player, uint32_t launch, uint64_t block, const RunPtr& small,
                          const std::stop_token& stop);

}  // namespace warpwalk::lesson::full
