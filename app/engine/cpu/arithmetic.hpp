// What each instruction computes within one lane.
#pragma once

#include <array>

#include "ptx/program.hpp"

namespace warpwalk::engine::cpu {

// Each is widened from its operand's type, with the sign where that has one.
using Inputs = std::array<uint64_t, 4>;

// The first result's bits. Those beyond its type may be anything.
uint64_t integer_result(const ptx::Instruction& in, const Inputs& x);
uint64_t float_result(const ptx::Instruction& in, const Inputs& x);
uint64_t converted(const ptx::Instruction& in, uint64_t bits);
// setp's comparison, before it is combined with a third input.
bool compared(const ptx::Instruction& in, uint64_t a, uint64_t b);

// What an atomic or a reduction makes of `old`. `c` is the new value of a compare-and-swap.
uint64_t combined(ptx::Mod operation, Type type, uint64_t old, uint64_t b, uint64_t c = 0);
// The same for a float atomic, which in global memory flushes subnormal f32 values.
uint64_t atomic_sum(Type type, ptx::Space space, uint64_t old, uint64_t b);

}  // namespace warpwalk::engine::cpu
