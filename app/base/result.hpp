// How bad input is reported: a Result holds a value, or a Diagnostic that says what and where.
#pragma once

#include <expected>
#include <format>
#include <string>
#include <utility>

namespace warpwalk {

struct Place {
  std::string file;  // empty where there is no file to name
  int line = 0;      // from 1; 0 for the file as a whole
};

struct Diagnostic {
  Place place;
  std::string message;

  // "file:line: message", without the parts that are unknown.
  [[nodiscard]] std::string text() const;
};

template <class T = void>
using Result = std::expected<T, Diagnostic>;

// The one copy of the formatting code; std::format would put one in every file.
std::string vsay(std::string_view pattern, std::format_args args);

template <class... Args>
std::string say(std::format_string<const Args&...> pattern, const Args&... args) {
  return vsay(pattern.get(), std::make_format_args(args...));
}

template <class... Args>
std::unexpected<Diagnostic> fail_at(Place place, std::format_string<const Args&...> pattern,
                                    const Args&... args) {
  return std::unexpected(Diagnostic{std::move(place), say(pattern, args...)});
}

template <class... Args>
std::unexpected<Diagnostic> fail(std::format_string<const Args&...> pattern, const Args&... args) {
  return fail_at({}, pattern, args...);
}

}  // namespace warpwalk

// The value of a Result; or else the enclosing function returns its Diagnostic.
#define TRY(...)                                                    \
  ({                                                                \
    auto&& tried_ = (__VA_ARGS__);                                  \
    if (!tried_) return std::unexpected(std::move(tried_).error()); \
    *std::move(tried_);                                             \
  })
