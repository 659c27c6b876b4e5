// The JSON that commands print.
#pragma once

#include <iostream>
#include <nlohmann/json.hpp>

namespace warpwalk::cli {

using Json = nlohmann::ordered_json;

inline void print(const Json& json) {
  std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace warpwalk::cli
