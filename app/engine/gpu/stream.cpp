#include "engine/gpu/stream.hpp"

#include <chrono>
#include <thread>

namespace warpwalk::engine::gpu {

using namespace std::chrono_literals;

Stream::~Stream() {
  if (handle_ != nullptr) std::ignore = driver_.cuStreamDestroy_v2(handle_);
}

Result<CUstream> Stream::handle() {
  if (handle_ == nullptr) TRY(driver_.cuStreamCreate(&handle_, CU_STREAM_NON_BLOCKING));
  return handle_;
}

Result<> Stream::upload(CUdeviceptr to, std::span<const std::byte> from) {
  if (from.empty()) return {};
  CUstream stream = TRY(handle());
  return driver_.cuMemcpyHtoDAsync_v2(to, from.data(), from.size(), stream);
}

Result<> Stream::download(std::span<std::byte> to, CUdeviceptr from) {
  TRY(wait());  // the copy would block with no limit
  if (to.empty()) return {};
  TRY(driver_.cuMemcpyDtoHAsync_v2(to.data(), from, to.size(), handle_));
  return wait();
}

Result<> Stream::zero(CUdeviceptr to, uint64_t bytes) {
  if (bytes == 0) return {};
  CUstream stream = TRY(handle());
  return driver_.cuMemsetD8Async(to, uint8_t{0}, bytes, stream);
}

Result<> Stream::copy(CUdeviceptr to, CUdeviceptr from, uint64_t bytes) {
  if (bytes == 0) return {};
  CUstream stream = TRY(handle());
  return driver_.cuMemcpyDtoDAsync_v2(to, from, bytes, stream);
}

Result<> Stream::launch(CUfunction kernel, const trace::Shape& shape,
                        std::vector<void*> arguments) {
  CUstream stream = TRY(handle());
  const auto& [grid, block, shared_bytes] = shape;
  return driver_.cuLaunchKernel(kernel, grid[0], grid[1], grid[2], block[0], block[1], block[2],
                                shared_bytes, stream, arguments.data(), nullptr);
}

// Probes end any loop in time, but not threads that wait for each other at different barriers.
Result<> Stream::wait() {
  constexpr auto patience = 20s;
  CUstream stream = TRY(handle());
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    TRY(driver_.enter());
    const CUresult code = driver_.cuStreamQuery.unchecked(stream);
    if (code != CUDA_ERROR_NOT_READY) return driver_.cuStreamQuery.check(code);
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > patience) driver_.lose(say("a kernel still ran after {} s", patience.count()));
    if (waited > 2ms) std::this_thread::sleep_for(200us);
  }
}

}  // namespace warpwalk::engine::gpu
