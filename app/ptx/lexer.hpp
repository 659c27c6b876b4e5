// PTX text as tokens. Comments may hold any bytes.
#pragma once

#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace warpwalk::ptx {

struct Token {
  // A word keeps its dots ("ld.shared.u32", "%tid.x"); a directive is one dot and one name.
  enum class Kind { word, directive, number, string, mark, end };
  Kind kind = Kind::end;
  std::string_view text;
  int line = 0;
};

// The last token is always an `end`. The tokens point into `text`.
Result<std::vector<Token>> tokenize(std::string_view text, const std::string& file);

}  // namespace warpwalk::ptx
