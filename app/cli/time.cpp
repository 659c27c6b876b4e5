// warpwalk time
#include "cli/commands.hpp"

namespace warpwalk::cli {

Result<int> time_lessons(const Arguments& /*arguments*/) {
  return fail("no lesson has a full size");
}

}  // namespace warpwalk::cli
