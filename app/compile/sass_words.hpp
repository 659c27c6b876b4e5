// What SASS opcodes do.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpwalk::compile {

struct SassMeaning {
  enum class Access : uint8_t { none, read, write };
  std::string_view words;  // empty for an opcode that we have no words for
  Access access = Access::none;
};

// Of an opcode with its modifiers, such as "LDG.E.64".
SassMeaning sass_meaning(std::string_view opcode);

}  // namespace warpwalk::compile
