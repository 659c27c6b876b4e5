// The instructions and modifiers that Warpwalk knows. These tables feed the decoder, the probes
// and the tooltips.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/scalar.hpp"

namespace warpwalk::ptx {

// clang-format off
enum class Op : uint8_t {
  add, sub, mul, mad, fma, div, rem, abs, neg, min, max, copysign,
  rcp, sqrt, rsqrt, sin, cos, lg2, ex2,
  and_, or_, xor_, not_, shl, shr, shf, popc, clz, bfind, brev, bfe, bfi, prmt,
  setp, selp, mov, cvt, cvta,
  ld, st, atom, red,
  shfl, vote, match, redux, activemask,
  bar, fence, nanosleep, bra, call, ret, exit, trap,
};

// Alternatives stand side by side, so that Instruction::pick can take a range.
enum class Mod : uint8_t {
  none,
  eq, ne, lt, le, gt, ge, equ, neu, ltu, leu, gtu, geu, num, nan,
  rn, rz, rm, rp, rni, rzi, rmi, rpi,
  add, min, max, and_, or_, xor_, inc, dec, exch, cas, popc,
  up, down, bfly, idx,
  all, any, uni, ballot,
  global, constant, shared, local, param,
  hi, wide, ftz, sat, approx, left, clamp, shiftamt, to, v2, v4, warp, sync, watches,
  hint,  // changes no result here
};
// clang-format on

struct Opcode {
  std::string_view name;
  Op op;
  // A letter for each operand; a capital may be left out. Results: d of the instruction's type,
  // n a 32-bit count, q a predicate. Inputs: a of the instruction's type, s of its second type,
  // c of the result's type, u 32 bits, p a predicate. m is an address and l a label.
  std::string_view operands;
  // The kinds of type that it takes: i integer or bits, f f32 or f64, h 16-bit float, p predicate.
  std::string_view types;
  std::string_view modifiers;
  std::string_view help;
};

struct Modifier {
  std::string_view name;
  Mod mod;
  std::string_view help;
  std::string_view only_for = {};  // an opcode that gives the name another meaning
};

// Null for what we lack.
const Opcode* find_opcode(std::string_view name);
const Modifier* find_modifier(const Opcode& opcode, std::string_view name);

}  // namespace warpwalk::ptx
