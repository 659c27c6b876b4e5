// The bytes of a run's buffers. Buffer number i lies at ptx::buffer_address(i).
#pragma once

#include <cstdint>
#include <vector>

namespace warpwalk::engine {

using Bytes = std::vector<uint8_t>;
using Memory = std::vector<Bytes>;

}  // namespace warpwalk::engine
