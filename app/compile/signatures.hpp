// The names and types of kernels' parameters, which PTX drops, read from the source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpwalk::compile {

struct Parameter {
  std::string name;
  std::string type;
};

struct Signature {
  std::string name;
  std::vector<Parameter> params;
  bool is_template = false;
};

// Each __global__ function that is written out in the text. Macros are not expanded.
std::vector<Signature> find_signatures(std::string_view source);

}  // namespace warpwalk::compile
