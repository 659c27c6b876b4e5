// How notes spell numbers, names and arithmetic.
#pragma once

#include <span>

#include "ptx/program.hpp"

namespace warpwalk::explain {

inline constexpr int usual_digits = 5;

// Turns hyphens into minus signs.
std::string with_minus(std::string_view text);
// "−7", "0.125", "true". A float is rounded to `digits`, but not before its point.
std::string number(uint64_t bits, Type type, int digits = usual_digits);
std::string hex(uint64_t bits);

// "threadIdx.x"
std::string_view special_name(const ptx::Operand& special);
// "n"; or "parameter 3", counting from 0 as PTX does.
std::string param_name(const ptx::Program& program, const ptx::Region& param);
// The function that a call names.
std::string callee_name(const ptx::Instruction& call);
// What a conversion makes: "a float", "64 bits".
std::string type_noun(Type type);

// "4 × 2 − 1", "9 ≥ 16" or "min(a, b)", from a word x[i] for each input of an arithmetic, logic or
// comparing instruction.
std::string formula(const ptx::Instruction& in, std::span<const std::string> x);
// "a + b" or "min(a, b)", for the way in which an atomic or a reduction combines.
std::string combination(ptx::Mod how, const std::string& a, const std::string& b);

}  // namespace warpwalk::explain
