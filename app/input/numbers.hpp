// Lists of numbers, as typed, pasted or saved.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/scalar.hpp"

namespace warpwalk::input {

// `text` is a list such as "1,2,3", or "@FILE". Gives each number's bits in `type`; never none.
Result<std::vector<uint64_t>> read_numbers(std::string_view text, Type type);

}  // namespace warpwalk::input
