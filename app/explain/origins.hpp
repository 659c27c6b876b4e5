// Where a value came from, in the terms of the source: parameters, thread indices and cells.
#pragma once

#include "explain/history.hpp"

namespace warpwalk::explain {

// The words that follow a number: "which is threadIdx.x", "read from s[7]".
std::string origin_of_number(const Timeline& timeline, const Definition& value);
// The words that follow an address: "which follows from the thread index".
std::string origin_of_address(const Timeline& timeline, const Definition& value);

}  // namespace warpwalk::explain
