// PTX that the driver has compiled, and a cache of it.
#pragma once

#include <list>

#include "engine/gpu/driver.hpp"

namespace warpwalk::engine::gpu {

class Module {
 public:
  static Result<std::shared_ptr<const Module>> load(Driver& driver, const std::string& ptx);
  explicit Module(Driver& driver) : driver_(driver) {}
  Module(const Module&) = delete;
  ~Module();

  // Valid for as long as the module.
  [[nodiscard]] Result<CUfunction> kernel(const std::string& name) const;

 private:
  Driver& driver_;
  CUmodule handle_ = nullptr;
};

// Keeps the modules that were used last. Any thread may use it.
class ModuleCache {
 public:
  explicit ModuleCache(Driver& driver) : driver_(driver) {}
  Result<std::shared_ptr<const Module>> load(const std::string& ptx);

 private:
  Driver& driver_;
  std::mutex mutex_;
  std::list<std::pair<std::string, std::shared_ptr<const Module>>> newest_first_;
};

}  // namespace warpwalk::engine::gpu
