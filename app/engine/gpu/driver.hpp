// The CUDA driver, loaded at run time, with the primary context of its first device.
#pragma once

#include <cuda.h>

#include <atomic>
#include <memory>
#include <mutex>

#include "base/result.hpp"

namespace warpwalk::engine::gpu {

// From cudaGL.h, which would bring the GL headers with it.
using RegisterGlBuffer = CUresult(CUgraphicsResource*, unsigned buffer, unsigned flags);
// CUDA 12.8 gave this name to a newer function, which older drivers lack.
using EventElapsedTime = CUresult(float* milliseconds, CUevent start, CUevent end);

// Any thread may call. Each call makes the context current first.
class Driver {
 public:
  // One of the driver's functions.
  template <class Function>
  class Entry {
   public:
    Entry(Driver& driver, const char* name)
        : driver_(driver), name_(name), function_(reinterpret_cast<Function*>(driver.find(name))) {}

    // Fails at once where the context is lost.
    Result<> operator()(auto... args) const {
      TRY(driver_.enter());
      return check(function_(args...));
    }
    // For a caller that looks at the code itself.
    CUresult unchecked(auto... args) const { return function_(args...); }
    [[nodiscard]] Result<> check(CUresult code) const { return driver_.check(code, name_); }

   private:
    Driver& driver_;
    const char* name_;
    Function* function_;
  };

  // `library` is a name or a path for dlopen.
  static Result<std::shared_ptr<Driver>> load(const std::string& library);
  Driver(const Driver&) = delete;
  ~Driver();

  Result<> enter();
  // Makes every later call fail, with this reason.
  void lose(const std::string& reason);

  CUdevice device = 0;
  std::string device_name;
  int architecture = 0;
  std::string version;

 private:
  explicit Driver(void* library) : library_(library) {}
  void* find(const char* name);
  Result<> check(CUresult code, const char* call);
  Result<> check_version();
  Result<> choose_device();

  // These stand before the entries, which use them as they are made.
  void* library_;
  const char* missing_ = nullptr;
  CUcontext context_ = nullptr;
  std::atomic<bool> lost_ = false;
  std::once_flag losing_;
  std::string why_lost_;

 public:
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define ENTRY(name) \
  const Entry<decltype(::name)> name { *this, #name }
  // NOLINTEND(bugprone-macro-parentheses)
  ENTRY(cuInit);
  ENTRY(cuDriverGetVersion);
  ENTRY(cuGetErrorString);
  ENTRY(cuDeviceGetCount);
  ENTRY(cuDeviceGet);
  ENTRY(cuDeviceGetName);
  ENTRY(cuDeviceGetAttribute);
  ENTRY(cuDevicePrimaryCtxRetain);
  ENTRY(cuDevicePrimaryCtxRelease_v2);
  ENTRY(cuCtxSetCurrent);
  ENTRY(cuModuleLoadDataEx);
  ENTRY(cuModuleGetFunction);
  ENTRY(cuModuleUnload);
  ENTRY(cuMemAlloc_v2);
  ENTRY(cuMemFree_v2);
  ENTRY(cuMemcpyHtoDAsync_v2);
  ENTRY(cuMemcpyDtoHAsync_v2);
  ENTRY(cuMemcpyDtoDAsync_v2);
  ENTRY(cuMemGetInfo_v2);
  ENTRY(cuMemsetD8Async);
  ENTRY(cuEventCreate);
  ENTRY(cuEventRecord);
  ENTRY(cuEventDestroy_v2);
  ENTRY(cuStreamCreate);
  ENTRY(cuStreamQuery);
  ENTRY(cuStreamDestroy_v2);
  ENTRY(cuLaunchKernel);
  ENTRY(cuGraphicsMapResources);
  ENTRY(cuGraphicsResourceGetMappedPointer_v2);
  ENTRY(cuGraphicsUnmapResources);
  ENTRY(cuGraphicsUnregisterResource);
#undef ENTRY
  const Entry<EventElapsedTime> elapsed_time{*this, "cuEventElapsedTime"};
  const Entry<RegisterGlBuffer> cuGraphicsGLRegisterBuffer{*this, "cuGraphicsGLRegisterBuffer"};
};

}  // namespace warpwalk::engine::gpu
