// The same lesson or kernel, run over a range of values.
#pragma once

#include "lesson/outcome.hpp"

namespace warpwalk::lesson {

// A lesson's parameter or "variant"; or a file's "block", "grid" or "shared".
struct Axis {
  std::string name;
  std::vector<std::string> values;
};

struct SweepPoint {
  Settings at;  // each axis's value
  Result<Request> request;
};

// Every combination, with the last axis fastest. A name that cannot be swept is an error; a value
// that cannot run only fails its own point.
Result<std::vector<SweepPoint>> plan_sweep(const Request& base, const std::vector<Axis>& axes);

// At most `most` of a slider's stops, evenly chosen, and the present value among them.
std::vector<std::string> sweep_values(const Param& param, const Values& values, size_t most);

}  // namespace warpwalk::lesson
