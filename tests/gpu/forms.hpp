// Turns the sections of kernels/forms.txt into kernels.
#pragma once

#include "gpu/cases.hpp"

namespace warpwalk::test {

std::vector<Case> form_cases();

}  // namespace warpwalk::test
