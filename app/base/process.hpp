// Running another program to its end.
#pragma once

#include <chrono>
#include <stop_token>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace warpwalk {

struct Finished {
  int status = 0;  // 128 plus the signal's number, for one that was killed
  std::string output;
  std::string errors;
};

// Kills the program, and fails, once `stop` is requested or the time is over.
Result<Finished> run_process(std::vector<std::string> command, std::string_view input = {},
                             std::chrono::seconds limit = std::chrono::seconds(120),
                             const std::stop_token& stop = {});

}  // namespace warpwalk
