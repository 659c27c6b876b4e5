// An NVIDIA card, reached through a driver that is loaded at run time.
#pragma once

#include <memory>
#include <string>

#include "base/result.hpp"

namespace warpwalk::engine::gpu {

struct Context;

// Any thread may use a card, and what is made from it.
class Card {
 public:
  // The first card; or why there is none, and how to get one: no driver, an old one, no device.
  static Result<std::shared_ptr<Card>> open();

  std::string name;            // "NVIDIA H200"
  int architecture = 0;        // 90 for sm_90
  std::string driver_version;  // the CUDA version that it supports, such as "13.0"
  std::shared_ptr<Context> context;
};

}  // namespace warpwalk::engine::gpu
