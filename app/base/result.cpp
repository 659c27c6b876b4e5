#include "base/result.hpp"

namespace warpwalk {

std::string vsay(std::string_view pattern, std::format_args args) {
  return std::vformat(pattern, args);
}

std::string Diagnostic::text() const {
  if (place.file.empty()) return message;
  if (place.line == 0) return say("{}: {}", place.file, message);
  return say("{}:{}: {}", place.file, place.line, message);
}

}  // namespace warpwalk
