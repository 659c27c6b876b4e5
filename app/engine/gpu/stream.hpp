// A queue of work on the card, for one thread at a time.
#pragma once

#include <span>

#include "engine/gpu/driver.hpp"
#include "trace/shape.hpp"

namespace warpwalk::engine::gpu {

class Stream {
 public:
  explicit Stream(Driver& driver) : driver_(driver) {}
  Stream(const Stream&) = delete;
  ~Stream();

  // Made on first use.
  Result<CUstream> handle();

  // The host's bytes may change as soon as this returns.
  Result<> upload(CUdeviceptr to, std::span<const std::byte> from);
  // Waits for all the work before it, and for the bytes.
  Result<> download(std::span<std::byte> to, CUdeviceptr from);
  Result<> zero(CUdeviceptr to, uint64_t bytes);
  Result<> copy(CUdeviceptr to, CUdeviceptr from, uint64_t bytes);
  // `arguments` point to the values of the kernel's parameters.
  Result<> launch(CUfunction kernel, const trace::Shape& shape, std::vector<void*> arguments);
  // Gives the context up as lost where the work does not end.
  Result<> wait();

 private:
  Driver& driver_;
  CUstream handle_ = nullptr;
};

}  // namespace warpwalk::engine::gpu
