#include "base/scalar.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace warpwalk {
namespace {

constexpr std::array<std::string_view, 18> names = {"",    "pred", "b8",  "b16",  "b32", "b64",
                                                    "u8",  "u16",  "u32", "u64",  "s8",  "s16",
                                                    "s32", "s64",  "f16", "bf16", "f32", "f64"};

uint64_t to_bfloat(float value) {
  if (std::isnan(value)) return 0x7fff;
  const auto bits = std::bit_cast<uint32_t>(value);
  return (bits + 0x7fff + ((bits >> 16) & 1)) >> 16;
}

template <class T, class... Base>
std::errc read_whole(std::string_view text, T& value, Base... base) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base...);
  return end == text.end() ? error : std::errc::invalid_argument;
}

}  // namespace

std::string_view ptx_name(Type type) { return names[static_cast<size_t>(type)]; }

std::optional<Type> ptx_type(std::string_view name) {
  const auto* found = std::find(names.begin() + 1, names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Type>(found - names.begin());
}

std::string element_name(Type type) {
  std::string name(ptx_name(type));
  if (is_signed(type)) name[0] = 'i';
  return name;
}

Result<Type> element_type(std::string_view name) {
  std::vector<std::string> choices;
  for (Type type : {Type::s8, Type::u8, Type::s16, Type::u16, Type::s32, Type::u32, Type::s64,
                    Type::u64, Type::f16, Type::bf16, Type::f32, Type::f64}) {
    if (element_name(type) == name) return type;
    choices.push_back(element_name(type));
  }
  return fail("{}", unknown_choice("type", name, choices));
}

double to_double(uint64_t bits, Type type) {
  switch (type) {
    case Type::f16:
      return static_cast<double>(std::bit_cast<_Float16>(static_cast<uint16_t>(bits)));
    case Type::bf16: return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
    case Type::f32: return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Type::f64: return std::bit_cast<double>(bits);
    default:
      return is_signed(type) ? static_cast<double>(static_cast<int64_t>(extend(bits, type)))
                             : static_cast<double>(extend(bits, type));
  }
}

uint64_t from_double(double value, Type type) {
  switch (type) {
    case Type::f16: return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
    case Type::bf16: return to_bfloat(static_cast<float>(value));
    case Type::f32: return std::bit_cast<uint32_t>(static_cast<float>(value));
    case Type::f64: return std::bit_cast<uint64_t>(value);
    default:
      if (!(std::abs(value) < 0x1p100)) return 0;
      return static_cast<uint64_t>(static_cast<__int128>(value)) & mask_of(type);
  }
}

uint64_t from_integer(int64_t value, Type type) {
  if (is_float(type)) return from_double(static_cast<double>(value), type);
  return static_cast<uint64_t>(value) & mask_of(type);
}

Result<uint64_t> parse_value(std::string_view text, Type type) {
  const std::string_view typed = trim(text);
  std::string_view digits = typed;
  const bool negative = consume_prefix(digits, "-") || consume_prefix(digits, "−");
  if (!negative) consume_prefix(digits, "+");
  const auto too_large = [&] { return fail("{} does not fit in {}", typed, element_name(type)); };

  uint64_t size = 0;
  const bool hex =
      !is_float(type) && (consume_prefix(digits, "0x") || consume_prefix(digits, "0X"));
  if (is_float(type) || read_whole(digits, size, hex ? 16 : 10) != std::errc{}) {
    double real = 0;
    const std::errc error = read_whole(digits, real);
    if (error == std::errc::result_out_of_range) return too_large();
    if (error != std::errc{} || hex || digits.starts_with('-')) {
      return fail("'{}' is not a number", typed);
    }
    if (is_float(type)) {
      const uint64_t bits = from_double(negative ? -real : real, type);
      if (std::isfinite(real) && !std::isfinite(to_double(bits, type))) return too_large();
      return bits;
    }
    // Spreadsheets write whole numbers as 3.0 or 1E+03.
    if (real != std::floor(real)) return fail("{} is not a whole number", typed);
    if (real >= 0x1p53) return too_large();
    size = static_cast<uint64_t>(real);
  }
  const uint64_t highest = is_signed(type) ? mask_of(type) / 2 : mask_of(type);
  const uint64_t lowest = is_signed(type) ? highest + 1 : 0;
  if (size > (negative ? lowest : highest)) return too_large();
  return (negative ? 0 - size : size) & mask_of(type);
}

std::string format_value(uint64_t bits, Type type, int digits) {
  if (is_float(type)) return say("{:.{}g}", to_double(bits, type), digits);
  if (is_signed(type)) return std::to_string(static_cast<int64_t>(extend(bits, type)));
  return std::to_string(extend(bits, type));
}

}  // namespace warpwalk
