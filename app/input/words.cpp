#include "input/words.hpp"

#include <algorithm>

#include "base/scalar.hpp"
#include "base/text.hpp"

namespace warpwalk::input {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool looks_numeric(std::string_view text) {
  for (const std::string_view prefix : {"-", "−", "+", "."}) consume_prefix(text, prefix);
  return !text.empty() && is_digit(text.front());
}

std::optional<uint64_t> whole_number(std::string_view text) {
  if (!looks_numeric(text)) return std::nullopt;
  const auto number = parse_value(text, Type::u64);
  return number ? std::optional(*number) : std::nullopt;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  char before = 0;
  for (char& c : lower) {
    const auto byte = static_cast<unsigned char>(c);
    const bool accented = before == '\xc3' && byte >= 0x80 && byte <= 0x9e && byte != 0x97;
    if (accented || (c >= 'A' && c <= 'Z')) c = static_cast<char>(byte + 0x20);
    before = c;
  }
  return lower;
}

std::string with_plain_spaces(std::string text) {
  for (const std::string_view space : {"\u00a0", "\u2009", "\u202f"}) {
    if (!text.contains(space)) continue;
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
      const bool found = consume_prefix(rest, space);
      plain += found ? ' ' : rest.front();
      if (!found) rest.remove_prefix(1);
    }
    text = std::move(plain);
  }
  return text;
}

std::string excerpt(std::string_view text) {
  size_t length = 40;
  if (text.size() <= length) return std::string(text);
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;  // not inside a character
  return std::string(text.substr(0, length)) + "...";
}

}  // namespace warpwalk::input
