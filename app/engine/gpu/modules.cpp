#include "engine/gpu/modules.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace warpwalk::engine::gpu {
namespace {

constexpr size_t most_modules = 64;

}  // namespace

Result<std::shared_ptr<const Module>> Module::load(Driver& driver, const std::string& ptx) {
  std::array<char, 1024> errors{};
  std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes numbers as pointers.
  std::array<void*, 2> values = {errors.data(), reinterpret_cast<void*>(errors.size() - 1)};
  CUmodule handle = nullptr;
  const auto loaded = driver.cuModuleLoadDataEx(
      &handle, ptx.c_str(), static_cast<unsigned>(options.size()), options.data(), values.data());
  if (!loaded) {
    if (errors[0] == 0) return std::unexpected(loaded.error());
    return fail("{} ({})", loaded.error().message, trim(split(errors.data(), '\n').front()));
  }
  auto module = std::make_shared<Module>(driver);
  module->handle_ = handle;
  return module;
}

Module::~Module() {
  if (handle_ != nullptr) std::ignore = driver_.cuModuleUnload(handle_);
}

Result<CUfunction> Module::kernel(const std::string& name) const {
  CUfunction function = nullptr;
  TRY(driver_.cuModuleGetFunction(&function, handle_, name.c_str()));
  return function;
}

Result<std::shared_ptr<const Module>> ModuleCache::load(const std::string& ptx) {
  std::unique_lock lock(mutex_);
  const auto found =
      std::ranges::find_if(newest_first_, [&](const auto& entry) { return entry.first == ptx; });
  if (found != newest_first_.end()) {
    newest_first_.splice(newest_first_.begin(), newest_first_, found);
    return found->second;
  }
  lock.unlock();  // compiling is slow, and other threads may want what is here
  auto module = TRY(Module::load(driver_, ptx));
  lock.lock();
  newest_first_.emplace_front(ptx, module);
  if (newest_first_.size() > most_modules) newest_first_.pop_back();
  return module;
}

}  // namespace warpwalk::engine::gpu
