#include "compile/signatures.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>
#include <span>

namespace warpwalk::compile {
namespace {

using Tokens = std::span<const std::string_view>;

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_word(std::string_view token) { return is_word(token.front()); }

// Words and single marks, without comments and strings.
std::vector<std::string_view> tokenize(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    size_t length =
        std::ranges::find_if_not(text, [](char c) { return is_word(c); }) - text.begin();
    const std::string_view closing = text.starts_with("//")   ? "\n"
                                     : text.starts_with("/*") ? "*/"
                                     : text.starts_with('"')  ? "\""
                                                              : "";
    if (!closing.empty()) {
      length = std::min(text.find(closing, closing.size()), text.size()) + closing.size();
    } else if (static_cast<unsigned char>(text[0]) > ' ' && text[0] != '\\') {
      tokens.push_back(text.substr(0, std::max<size_t>(length, 1)));
    }
    text.remove_prefix(std::clamp<size_t>(length, 1, text.size()));
  }
  return tokens;
}

// The first of `marks` that stands outside all brackets; or the end.
size_t find_outside(Tokens tokens, std::string_view marks) {
  int depth = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const char mark = tokens[i].front();
    if (depth == 0 && marks.contains(mark)) return i;
    if (std::string_view("(<{[").contains(mark)) ++depth;
    if (std::string_view(")>}]").contains(mark)) --depth;
  }
  return tokens.size();
}

Parameter read_parameter(Tokens tokens) {
  tokens = tokens.first(find_outside(tokens, "="));
  const size_t bracket = find_outside(tokens, "[");
  const bool array = bracket < tokens.size();
  tokens = tokens.first(bracket);
  Parameter parameter;
  if (tokens.size() > 1 && is_word(tokens.back())) {
    parameter.name = tokens.back();
    tokens = tokens.first(tokens.size() - 1);
  }
  for (const std::string_view token : tokens) {
    if (token.starts_with("__restrict")) continue;
    const bool spaced =
        !parameter.type.empty() && !std::string_view(":<").contains(parameter.type.back());
    if (is_word(token) && spaced) parameter.type += ' ';
    parameter.type += token;
  }
  if (array) parameter.type += '*';
  return parameter;
}

// Whether the declaration that these tokens end in is a template's.
bool ends_in_template(Tokens before) {
  for (const std::string_view token : before | std::views::reverse) {
    if (token == "template") return true;
    if (token == ";" || token == "{" || token == "}") break;
  }
  return false;
}

}  // namespace

std::vector<Signature> find_signatures(std::string_view source) {
  const std::vector<std::string_view> all = tokenize(source);
  std::vector<Signature> signatures;
  for (auto at = all.begin(); (at = std::find(at, all.end(), "__global__")) != all.end(); ++at) {
    Tokens rest(at, all.end());
    // Attributes such as __launch_bounds__(256) may stand before the name.
    size_t open = find_outside(rest, "(;{");
    while (open < rest.size() && rest[open] == "(" && rest[open - 1].starts_with("__")) {
      rest = rest.subspan(open + 1);
      rest = rest.subspan(find_outside(rest, ")"));
      open = rest.empty() ? 0 : 1 + find_outside(rest.subspan(1), "(;{");
    }
    if (open >= rest.size() || rest[open] != "(") continue;
    Signature signature{
        .name = std::string(rest[open - 1]),
        .is_template = is_word(rest[open - 1]) && ends_in_template({all.begin(), at})};
    rest = rest.subspan(open + 1);
    const size_t close = find_outside(rest, ")");
    const bool defined = close + 1 < rest.size() && rest[close + 1] != ";";
    for (rest = rest.first(close); !rest.empty() && (rest.size() > 1 || rest[0] != "void");) {
      const size_t comma = find_outside(rest, ",");
      signature.params.push_back(read_parameter(rest.first(comma)));
      rest = rest.subspan(std::min(comma + 1, rest.size()));
    }
    if (defined) signatures.push_back(std::move(signature));
  }
  return signatures;
}

}  // namespace warpwalk::compile
