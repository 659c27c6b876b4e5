// warpwalk open, and warpwalk with no command
#include "cli/target.hpp"

namespace warpwalk::cli {

Result<int> gallery() {
  // With the default options, there is always an engine to choose.
  TRY(gui::run_window({std::async(std::launch::async, [] { return *choose_engine({}); })}));
  return 0;
}

Result<int> open(const Arguments& arguments) {
  gui::Start start = TRY(prepare_start(arguments));
  const int status = report_trouble(*start.run);
  TRY(gui::run_window(std::move(start)));
  return status;
}

}  // namespace warpwalk::cli
