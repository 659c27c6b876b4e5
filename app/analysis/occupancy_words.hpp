// An occupancy in sentences.
#pragma once

#include "analysis/occupancy.hpp"

namespace warpwalk::analysis {

// "6 blocks fit on one SM: 75% occupancy, limited by registers."
std::string occupancy_headline(const Occupancy& fit);
// What that share is made of, what is wasted, and the nearest change that would raise it.
std::string occupancy_detail(const Occupancy& fit);

}  // namespace warpwalk::analysis
