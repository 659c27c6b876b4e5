// Floating point, bit for bit as a card computes it. The .approx instructions are the exception:
// here they give the nearest value, which is within the ISA's bounds.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cfloat>
#include <cmath>

#include "engine/cpu/arithmetic.hpp"

namespace warpwalk::engine::cpu {
namespace {

using ptx::Mod;
using ptx::Op;

// Runs `compute` under the instruction's rounding mode. It must take its inputs through `opaque`,
// or the compiler may compute before the mode is set.
template <class T>
T opaque(T value) {
  volatile T held = value;
  return held;
}

auto rounded(Mod mode, auto compute) {
  if (mode == Mod::none || mode == Mod::rn) return compute();
  std::fesetround(mode == Mod::rz ? FE_TOWARDZERO : mode == Mod::rm ? FE_DOWNWARD : FE_UPWARD);
  const auto result = opaque(compute());
  std::fesetround(FE_TONEAREST);
  return result;
}

template <class F>
F flushed(F value, bool flush) {
  return flush && std::fpclassify(value) == FP_SUBNORMAL ? std::copysign(F{0}, value) : value;
}

// A card flushes by what rounding would give if the exponent had no floor. So a value just under
// the least normal float can flush, though it rounds up to that float without .ftz.
bool rounds_to_subnormal(long double value, Mod mode) {
  const float doubled = rounded(mode, [&] { return static_cast<float>(2 * opaque(value)); });
  return std::abs(doubled) < 2 * FLT_MIN;
}

template <class F>
F value_of(uint64_t bits) {
  if constexpr (sizeof(F) == 4) {
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  } else {
    return std::bit_cast<double>(bits);
  }
}

uint64_t bits_of(float value) {
  return std::isnan(value) ? 0x7fffffff : std::bit_cast<uint32_t>(value);
}
uint64_t bits_of(double value) { return std::bit_cast<uint64_t>(value); }

template <class F>
F saturated(F value) {
  return value > 0 ? std::min(value, F{1}) : F{0};
}

// A number beats NaN, and -0 is less than +0.
template <class F>
F extreme(F a, F b, bool least) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  return (a == b ? std::signbit(a) : a < b) == least ? a : b;
}

template <class F>
F computed(Op op, F a, F b, F c) {
  switch (op) {
    case Op::add: return a + b;
    case Op::sub: return a - b;
    case Op::mul: return a * b;
    case Op::mad:
    case Op::fma: return std::fma(a, b, c);
    case Op::div: return a / b;
    case Op::abs: return std::abs(a);
    case Op::neg: return -a;
    case Op::min:
    case Op::max: return extreme(a, b, op == Op::min);
    case Op::rcp: return 1 / a;
    case Op::sqrt: return std::sqrt(a);
    case Op::rsqrt: return static_cast<F>(1 / std::sqrt(double{a}));
    case Op::sin: return static_cast<F>(std::sin(double{a}));
    case Op::cos: return static_cast<F>(std::cos(double{a}));
    case Op::lg2: return static_cast<F>(std::log2(double{a}));
    case Op::ex2: return static_cast<F>(std::exp2(double{a}));
    default: return a;
  }
}

template <class F>
uint64_t result_in(const ptx::Instruction& in, const Inputs& x) {
  const bool flush = in.has(Mod::ftz);
  const auto input = [&](int i) { return opaque(flushed(value_of<F>(x[i]), flush)); };
  const Mod mode = in.pick(Mod::rn, Mod::rp);
  F result =
      flushed(rounded(mode, [&] { return computed(in.op, input(0), input(1), input(2)); }), flush);
  if (sizeof(F) == 4 && flush && std::abs(result) == FLT_MIN) {
    const double finer =
        rounded(mode, [&] { return computed<double>(in.op, input(0), input(1), input(2)); });
    if (rounds_to_subnormal(finer, mode)) result *= 0;
  }
  return bits_of(in.has(Mod::sat) ? saturated(result) : result);
}

// A long double holds every 64-bit integer and every double exactly.
long double exact(uint64_t bits, Type type, bool flush) {
  if (type == Type::f32) return flushed(value_of<float>(bits), flush);
  if (is_float(type)) return to_double(bits, type);
  if (is_signed(type)) return static_cast<int64_t>(bits);
  return bits;
}

long double whole(long double value, Mod mode) {
  switch (mode) {
    case Mod::rni: return std::nearbyint(value);
    case Mod::rzi: return std::trunc(value);
    case Mod::rmi: return std::floor(value);
    case Mod::rpi: return std::ceil(value);
    default: return value;
  }
}

// The nearest 16-bit float, moved by one step where the rounding mode wants its neighbour.
uint64_t to_half(long double value, Type type, Mod mode) {
  if (std::isnan(value)) return 0x7fff;
  const uint64_t nearest = from_double(static_cast<double>(value), type);
  const long double size = std::abs(to_double(nearest, type));
  if (mode == Mod::none || mode == Mod::rn || size == std::abs(value)) return nearest;
  const bool outward = mode == (value < 0 ? Mod::rm : Mod::rp);
  if (outward == (size > std::abs(value))) return nearest;
  return outward ? nearest + 1 : nearest - 1;
}

uint64_t to_integer(const ptx::Instruction& in, long double value) {
  // Cards give the lowest signed value for NaN wherever 64 bits are involved.
  const uint64_t top_bit = mask_of(in.type) / 2 + 1;
  if (std::isnan(value)) return size_of(in.type) == 8 || in.source_type == Type::f64 ? top_bit : 0;
  const long double lowest = is_signed(in.type) ? -static_cast<long double>(top_bit) : 0;
  const long double highest = is_signed(in.type) ? top_bit - 1 : mask_of(in.type);
  return static_cast<__int128>(std::clamp(value, lowest, highest));
}

}  // namespace

uint64_t float_result(const ptx::Instruction& in, const Inputs& x) {
  const uint64_t sign = mask_of(in.type) / 2 + 1;
  if (in.op == Op::copysign) return (x[0] & sign) | (x[1] & ~sign);
  return in.type == Type::f32 ? result_in<float>(in, x) : result_in<double>(in, x);
}

uint64_t converted(const ptx::Instruction& in, uint64_t bits) {
  if (!is_float(in.type) && !is_float(in.source_type) && !in.has(Mod::sat)) return bits;
  const bool flush = in.has(Mod::ftz);
  long double value = whole(exact(bits, in.source_type, flush), in.pick(Mod::rni, Mod::rpi));
  if (!is_float(in.type)) return to_integer(in, value);
  if (in.has(Mod::sat)) value = saturated(value);
  const Mod mode = in.pick(Mod::rn, Mod::rp);
  if (size_of(in.type) == 2) return to_half(value, in.type, mode);
  if (in.type == Type::f64) {
    return bits_of(rounded(mode, [&] { return static_cast<double>(opaque(value)); }));
  }
  if (flush && rounds_to_subnormal(value, mode)) value *= 0;
  return bits_of(rounded(mode, [&] { return static_cast<float>(opaque(value)); }));
}

bool compared(const ptx::Instruction& in, uint64_t a, uint64_t b) {
  const bool flush = in.has(Mod::ftz);
  std::partial_ordering order = a <=> b;
  if (is_signed(in.type)) order = static_cast<int64_t>(a) <=> static_cast<int64_t>(b);
  if (is_float(in.type)) order = exact(a, in.type, flush) <=> exact(b, in.type, flush);
  const Mod test = in.pick(Mod::eq, Mod::nan);
  if (order == std::partial_ordering::unordered) return test >= Mod::equ && test != Mod::num;
  switch (test) {
    case Mod::eq:
    case Mod::equ: return order == 0;
    case Mod::ne:
    case Mod::neu: return order != 0;
    case Mod::lt:
    case Mod::ltu: return order < 0;
    case Mod::le:
    case Mod::leu: return order <= 0;
    case Mod::gt:
    case Mod::gtu: return order > 0;
    case Mod::ge:
    case Mod::geu: return order >= 0;
    default: return test == Mod::num;
  }
}

uint64_t atomic_sum(Type type, ptx::Space space, uint64_t old, uint64_t b) {
  if (type == Type::f64) return bits_of(value_of<double>(old) + value_of<double>(b));
  const bool flush = space == ptx::Space::global;
  return bits_of(
      flushed(flushed(value_of<float>(old), flush) + flushed(value_of<float>(b), flush), flush));
}

}  // namespace warpwalk::engine::cpu
