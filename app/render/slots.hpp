// The GL buffer that holds a frame's values, and the two ways by which they get there.
#pragma once

#include "engine/gpu/interop.hpp"
#include "scene/frame.hpp"

namespace warpwalk::render {

// Whether CUDA can write to this GL context's buffers.
struct Interop {
  std::shared_ptr<engine::gpu::Card> card;  // null where it cannot
  std::string why_not;
  bool frozen = false;  // CUDA's update is left out, to show that the cells depend on it

  // Tries one real round trip. WARPWALK_INTEROP=off or =frozen overrides.
  static Interop probe(const std::shared_ptr<engine::gpu::Card>& card);
};

class Slots {
 public:
  Slots();
  Slots(const Slots&) = delete;
  ~Slots();

  // Through CUDA where the run is on the card and interop is live; else from the host. A failure
  // of CUDA's switches `interop` off.
  void fill(const scene::Frame& frame, const engine::Recording& recording, Interop& interop);
  [[nodiscard]] std::vector<uint64_t> read(uint32_t count) const;
  [[nodiscard]] unsigned texture() const { return texture_; }

 private:
  friend struct Interop;
  void reserve(uint32_t count);
  Result<engine::gpu::SharedBuffer*> share(const std::shared_ptr<engine::gpu::Card>& card);

  unsigned buffer_ = 0;
  unsigned texture_ = 0;
  uint32_t capacity_ = 0;
  std::unique_ptr<engine::gpu::SharedBuffer> shared_;
};

}  // namespace warpwalk::render
