// An OpenGL buffer that CUDA fills, with no value passing through the host.
#pragma once

#include <functional>
#include <span>

#include "engine/gpu/recorder.hpp"

namespace warpwalk::engine::gpu {

// The buffer is a row of 64-bit slots. Its GL context must be current for every call.
class SharedBuffer {
 public:
  // The buffer must keep its storage until this is destroyed.
  static Result<std::unique_ptr<SharedBuffer>> attach(std::shared_ptr<Card> card,
                                                      unsigned gl_buffer);
  ~SharedBuffer();

  // Zeroes the first `slots` slots. A kernel then fetches each piece from the recorder's logs and
  // host writes, and ors it into its slot, as Trace::value(piece) would give it.
  Result<> fill(const Recorder& recorder, const trace::Trace& trace,
                std::span<const trace::Placement> placements, uint32_t slots);

  // Has a kernel write `first + i` to each slot i, to try the whole path.
  Result<> fill_counting(uint64_t first, uint32_t slots);

  // Gives `work` the card's address of the buffer, which must have this many bytes. The work must
  // have ended on the card when it returns.
  Result<> lend(uint64_t bytes, const std::function<Result<>(uint64_t)>& work);

 private:
  struct State;
  explicit SharedBuffer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace warpwalk::engine::gpu
