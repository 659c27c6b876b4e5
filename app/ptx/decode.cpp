#include "ptx/decode.hpp"

#include <algorithm>
#include <array>

#include "base/lanes.hpp"
#include "base/text.hpp"

namespace warpwalk::ptx {
namespace {

constexpr std::array<std::string_view, 21> special_names = {
    "%tid.x",       "%tid.y",   "%tid.z",       "%ntid.x",      "%ntid.y",      "%ntid.z",
    "%ctaid.x",     "%ctaid.y", "%ctaid.z",     "%nctaid.x",    "%nctaid.y",    "%nctaid.z",
    "%laneid",      "%warpid",  "%lanemask_eq", "%lanemask_lt", "%lanemask_le", "%lanemask_gt",
    "%lanemask_ge", "%clock",   "%clock64"};

char kind_of(Type type) {
  if (type == Type::pred) return 'p';
  if (!is_float(type)) return 'i';
  return size_of(type) == 2 ? 'h' : 'f';
}

// Whether the modifiers settle what the instruction does.
bool complete(const Opcode& opcode, const Instruction& in) {
  if (in.op != Op::bar && opcode.types.empty() != (in.type == Type::none)) return false;
  if ((in.op == Op::cvt) != (in.source_type != Type::none)) return false;
  switch (in.op) {
    case Op::setp: return in.pick(Mod::eq, Mod::nan) != Mod::none;
    case Op::shfl: return in.pick(Mod::up, Mod::idx) != Mod::none;
    case Op::vote:
    case Op::match: return in.pick(Mod::all, Mod::ballot) != Mod::none;
    case Op::atom:
    case Op::red:
    case Op::redux: return in.pick(Mod::add, Mod::cas) != Mod::none;
    case Op::bar: return (in.type == Type::none) == (in.pick(Mod::add, Mod::popc) == Mod::none);
    case Op::mul:
    case Op::mad: return !in.has(Mod::wide) || (!is_float(in.type) && size_of(in.type) < 8);
    default: return true;
  }
}

const Opcode* read_opcode(Instruction& in) {
  const std::vector<std::string_view> words = split(in.opcode, '.');
  const Opcode* opcode = find_opcode(words.front());
  if (opcode == nullptr) return nullptr;
  in.op = opcode->op;
  for (size_t i = 1; i < words.size(); ++i) {
    if (const auto type = ptx_type(words[i])) {
      if (!opcode->types.contains(kind_of(*type))) return nullptr;
      (in.type == Type::none ? in.type : in.source_type) = *type;
    } else if (const Modifier* modifier = find_modifier(*opcode, words[i])) {
      in.mods |= static_cast<unsigned __int128>(1) << static_cast<int>(modifier->mod);
    } else {
      return nullptr;
    }
  }
  if (const Mod space = in.pick(Mod::global, Mod::param); space != Mod::none) {
    in.space = static_cast<Space>(static_cast<int>(space) - static_cast<int>(Mod::global) + 1);
  }
  return complete(*opcode, in) ? opcode : nullptr;
}

Type type_for(char role, const Instruction& in) {
  switch (role) {
    case 'd':
    case 'c': return in.has(Mod::wide) ? static_cast<Type>(static_cast<int>(in.type) + 1) : in.type;
    case 's': return in.source_type;
    case 'n':
    case 'u': return Type::u32;
    case 'q':
    case 'p': return Type::pred;
    default: return in.type;
  }
}

Result<Operand> read_term(const Term& term, Type type, const Lookup& lookup, Space& space) {
  Operand operand{.kind = Operand::Kind::immediate};
  if (term.name.empty()) {
    operand.bits = term.as(type);
  } else if (term.name == "WARP_SZ") {
    operand.bits = warp_size;
  } else if (term.name == "_") {
    operand.kind = Operand::Kind::none;
  } else if (const auto* found = std::ranges::find(special_names, term.name);
             found != special_names.end()) {
    operand.kind = Operand::Kind::special;
    operand.index = found - special_names.begin();
  } else {
    operand = TRY(lookup(term.name, space));
    if (operand.is_register() && term.bits != 0) return fail("only an address takes an offset");
    operand.bits += term.bits;
  }
  operand.type = type;
  operand.negated = term.negated;
  operand.name = term.name;
  return operand;
}

Result<> read_address(const Argument& argument, const Lookup& lookup, Instruction& in) {
  if (argument.form != Argument::Form::address) return fail("{} needs an [address]", in.opcode);
  Space space = in.space;
  in.base = TRY(read_term({.name = argument.terms[0].name}, Type::u64, lookup, space));
  in.offset = static_cast<int64_t>(argument.terms[0].bits);
  in.space = space;
  in.shape += 'm';
  if (in.op != Op::ld && (space == Space::param || space == Space::constant)) {
    return fail("{} writes to memory that a kernel may only read", in.opcode);
  }
  return {};
}

Result<> read_values(char role, const Argument& argument, const Lookup& lookup, Instruction& in) {
  using enum Argument::Form;
  const bool result = role == 'd' || role == 'n' || role == 'q';
  const int count = static_cast<int>(argument.terms.size());
  const bool pair_form =
      argument.form == pair && result && count == 2 && (in.op == Op::setp || in.op == Op::shfl);
  const bool packs = argument.form == vector && in.op == Op::mov && (count == 2 || count == 4) &&
                     size_of(in.type) >= count && in.results.size() <= 1;
  const bool plain =
      (argument.form == single || argument.form == vector) && count == in.vector_length();
  if (!pair_form && !packs && !plain) return fail("{} cannot take such an operand", in.opcode);

  if (count > 1 && !pair_form) in.shape += '{';
  for (int i = 0; i < count; ++i) {
    Type type = pair_form && i == 1 ? Type::pred : type_for(role, in);
    if (packs) type = *ptx_type(say("b{}", 8 * size_of(type) / count));
    Space unused = Space::generic;
    Operand operand = TRY(read_term(argument.terms[i], type, lookup, unused));
    if (result ? operand.present() && !operand.is_register() : !operand.present()) {
      return fail("{} needs a register for its result, and a value for each input", in.opcode);
    }
    (result ? in.results : in.inputs).push_back(std::move(operand));
    if (i > 0) in.shape += pair_form ? '|' : ',';
    in.shape += result ? 'r' : 'i';
  }
  if (count > 1 && !pair_form) in.shape += '}';
  return {};
}

std::string roles_for(const Opcode& opcode, const Instruction& in) {
  if (in.op == Op::bar && in.type != Type::none) return "dup";
  const bool optional_present = in.has(Mod::sync) || in.has(Mod::cas) ||
                                (in.op == Op::setp && in.pick(Mod::and_, Mod::xor_) != Mod::none);
  std::string roles;
  for (char role : opcode.operands) {
    if (role >= 'a' || optional_present) roles += static_cast<char>(role | ' ');
  }
  return roles;
}

}  // namespace

Mod Instruction::pick(Mod first, Mod last) const {
  const int start = static_cast<int>(first);
  const int found = start + std::countr_zero(static_cast<uint32_t>(mods >> start));
  return found <= static_cast<int>(last) ? static_cast<Mod>(found) : Mod::none;
}

Result<Instruction> decode(const Statement& statement, const Lookup& lookup) {
  Instruction in{.opcode = statement.opcode,
                 .operand_text = statement.operand_text,
                 .label = statement.label,
                 .line = statement.line};
  const Opcode* opcode = read_opcode(in);
  if (opcode == nullptr) return fail("Warpwalk cannot run the instruction '{}'", in.opcode);
  if (!statement.guard.name.empty()) {
    Space unused = Space::generic;
    in.guard = TRY(read_term(statement.guard, Type::pred, lookup, unused));
    if (!in.guard.is_register()) return fail("{} is not a predicate", statement.guard.name);
  }
  if (in.op == Op::call) return in;

  const std::string roles = roles_for(*opcode, in);
  if (statement.arguments.size() != roles.size()) {
    return fail("Warpwalk runs '{}' with {}, not {}", in.opcode, counted(roles.size(), "operand"),
                statement.arguments.size());
  }
  for (size_t i = 0; i < roles.size() && roles[i] != 'l'; ++i) {
    if (i > 0) in.shape += ',';
    const Argument& argument = statement.arguments[i];
    TRY(roles[i] == 'm' ? read_address(argument, lookup, in)
                        : read_values(roles[i], argument, lookup, in));
  }
  if (in.op == Op::red) in.results.push_back({.type = in.type});
  return in;
}

}  // namespace warpwalk::ptx
