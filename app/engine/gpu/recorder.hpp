// Runs probed kernels on a card. Their logs stay there, so that pictures can be filled from them.
#pragma once

#include "engine/gpu/card.hpp"
#include "engine/memory.hpp"
#include "trace/trace.hpp"

namespace warpwalk::engine::gpu {

// Serves one run.
class Recorder {
 public:
  explicit Recorder(std::shared_ptr<Card> card);
  ~Recorder();

  // Runs the trace's last launch, whose warps are those of a faultless rehearsal on the CPU.
  // `memory` is as it was before the launch. On success, the card's events replace the rehearsal's
  // for the same warps, and `memory` is what the card left. On failure neither changes.
  Result<> record(trace::Trace& trace, Memory& memory);

  // Ends the run: copies the trace's host writes to the card.
  Result<> finish(const trace::Trace& trace);

 private:
  friend class SharedBuffer;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warpwalk::engine::gpu
