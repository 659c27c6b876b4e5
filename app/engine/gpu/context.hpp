// What all users of one card share. Whoever holds a lease, a module or a stream holds the card too.
#pragma once

#include "engine/gpu/card.hpp"
#include "engine/gpu/modules.hpp"
#include "engine/gpu/pool.hpp"

namespace warpwalk::engine::gpu {

struct Context {
  explicit Context(std::shared_ptr<Driver> loaded) : driver(std::move(loaded)) {}

  std::shared_ptr<Driver> driver;
  Pool pool{*driver};
  ModuleCache modules{*driver};
};

// Card::open, with the driver of this name or path.
Result<std::shared_ptr<Card>> open_card(const std::string& library);

}  // namespace warpwalk::engine::gpu
