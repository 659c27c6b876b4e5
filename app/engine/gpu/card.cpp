#include "engine/gpu/card.hpp"

#include "engine/gpu/context.hpp"

namespace warpwalk::engine::gpu {

Result<std::shared_ptr<Card>> open_card(const std::string& library) {
  const auto driver = TRY(Driver::load(library));
  return std::make_shared<Card>(driver->device_name, driver->architecture, driver->version,
                                std::make_shared<Context>(driver));
}

Result<std::shared_ptr<Card>> Card::open() { return open_card("libcuda.so.1"); }

}  // namespace warpwalk::engine::gpu
