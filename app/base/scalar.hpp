// The scalar types of PTX and of buffers. A value travels as its bits, in the low end of a
// uint64_t.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace warpwalk {

enum class Type : uint8_t {
  none,
  pred,
  b8,
  b16,
  b32,
  b64,
  u8,
  u16,
  u32,
  u64,
  s8,
  s16,
  s32,
  s64,
  f16,
  bf16,
  f32,
  f64
};

constexpr int size_of(Type type) {
  constexpr uint8_t sizes[] = {0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 1, 2, 4, 8, 2, 2, 4, 8};
  return sizes[static_cast<int>(type)];
}
constexpr bool is_float(Type type) { return type >= Type::f16 && type <= Type::f64; }
constexpr bool is_signed(Type type) { return type >= Type::s8 && type <= Type::s64; }
constexpr bool is_untyped(Type type) { return type >= Type::b8 && type <= Type::b64; }

constexpr uint64_t low_bytes(int count) {
  return count >= 8 ? ~uint64_t{0} : (uint64_t{1} << (8 * count)) - 1;
}
constexpr uint64_t mask_of(Type type) { return type == Type::pred ? 1 : low_bytes(size_of(type)); }

// Widens to 64 bits: with the sign for signed types, with zeros for all others.
constexpr uint64_t extend(uint64_t bits, Type type) {
  if (!is_signed(type)) return bits & mask_of(type);
  const int spare = 64 - 8 * size_of(type);
  return static_cast<uint64_t>(static_cast<int64_t>(bits << spare) >> spare);
}

// PTX says "s32" where the command line and lessons say "i32".
std::string_view ptx_name(Type type);
std::optional<Type> ptx_type(std::string_view name);
std::string element_name(Type type);
Result<Type> element_type(std::string_view name);

double to_double(uint64_t bits, Type type);
// Floats round to nearest. Integers drop the fraction and wrap.
uint64_t from_double(double value, Type type);
uint64_t from_integer(int64_t value, Type type);

// A number as a person types it. One that the type cannot hold is an error, never wrapped.
Result<uint64_t> parse_value(std::string_view text, Type type);
// Integers in full; floats to at most `digits` significant digits.
std::string format_value(uint64_t bits, Type type, int digits = 5);

}  // namespace warpwalk
