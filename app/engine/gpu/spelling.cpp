#include "engine/gpu/spelling.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace warpwalk::engine::gpu {
namespace {

using ptx::Mod;
using ptx::Op;
using ptx::Space;

bool names_space(std::string_view word) {
  return word == "global" || word == "const" || word == "local" || word == "param" ||
         word.starts_with("shared");
}

// ptxas may fuse these into an fma, unless they name their rounding.
bool may_fuse(const ptx::Instruction& in) {
  return (in.op == Op::add || in.op == Op::sub || in.op == Op::mul) && is_float(in.type) &&
         in.pick(Mod::rn, Mod::rp) == Mod::none;
}

// A version of 7.8 is 78.
struct Needs {
  int version = 63;
  int target = 75;
};

Needs needs_of(const ptx::Instruction& in) {
  if (in.op == Op::redux) return {70, 80};
  if (in.type != Type::bf16 && in.source_type != Type::bf16) return {};
  if (in.source_type == Type::f32 && in.pick(Mod::rm, Mod::rp) == Mod::none) return {70, 80};
  return in.type == Type::f32 && !in.has(Mod::ftz) ? Needs{71, 80} : Needs{78, 90};
}

}  // namespace

std::string spell_register(uint32_t index) { return say("%v{}", index); }

std::string spell_number(uint64_t bits, Type type) {
  bits &= mask_of(type);
  if (type == Type::f32) return say("0f{:08X}", bits);
  if (type == Type::f64) return say("0d{:016X}", bits);
  const auto number = static_cast<int64_t>(extend(bits, type));
  return number < 0 && size_of(type) < 8 ? say("{}", number) : say("{:#x}", bits);
}

std::string spell(const ptx::Operand& operand) {
  using enum ptx::Operand::Kind;
  switch (operand.kind) {
    case none: return "_";
    case reg: return (operand.negated ? "!" : "") + spell_register(operand.index);
    case immediate: return spell_number(operand.bits ^ (operand.negated ? 1 : 0), operand.type);
    case special: break;
  }
  // The card's own %warpid names a slot of the multiprocessor.
  return static_cast<ptx::Special>(operand.index) == ptx::Special::warpid ? "%number"
                                                                          : operand.name;
}

std::string spell_opcode(const ptx::Instruction& in, Space space) {
  const std::vector<std::string_view> words = split(in.opcode, '.');
  std::string text(in.op == Op::red ? "atom" : words.front());
  if (may_fuse(in)) text += ".rn";
  if (space == Space::global) text += ".global";
  if (space == Space::shared) text += ".shared";
  if (space == Space::local) text += ".local";
  for (size_t i = 1; i < words.size(); ++i) {
    std::string_view word = words[i];
    // These change nothing, but need a later version or another space.
    if (names_space(word) || (in.op == Op::bar && word == "cta")) continue;
    if (space == Space::local && word == "volatile") continue;
    if (in.op == Op::fence && (word == "acquire" || word == "release")) word = "acq_rel";
    text += say(".{}", word);
  }
  return text;
}

std::string spell_operands(const ptx::Instruction& in, const std::string& address,
                           const std::string& result) {
  auto next_result = in.results.begin();
  auto next_input = in.inputs.begin();
  std::string text = in.op == Op::red ? result + "," : "";
  for (char role : in.shape) {
    switch (role) {
      case 'r': text += result.empty() ? spell(*next_result++) : result; break;
      case 'i': text += spell(*next_input++); break;
      case 'm': text += say("[{}]", address); break;
      default: text += role;
    }
  }
  return text;
}

std::string spell_heading(const ptx::Program& program) {
  Needs all;
  for (const ptx::Instruction& in : program.code) {
    const Needs own = needs_of(in);
    all = {std::max(all.version, own.version), std::max(all.target, own.target)};
  }
  return say(".version {}.{}\n.target sm_{}\n.address_size 64\n", all.version / 10,
             all.version % 10, all.target);
}

}  // namespace warpwalk::engine::gpu
