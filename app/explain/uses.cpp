#include "explain/uses.hpp"

#include <algorithm>

namespace warpwalk::explain {
namespace {

using ptx::Instruction;
using ptx::Mod;
using ptx::Op;
using ptx::Operand;

constexpr int most_steps = 4000;

// A register that holds the value from `pc` on, or a sum with the value in it.
struct Carrier {
  uint32_t pc = 0;
  uint32_t reg = 0;
  bool exact = true;

  bool operator==(const Carrier&) const = default;
};

bool takes_lane_mask(const Instruction& in) {
  const bool collective = in.op >= Op::shfl && in.op <= Op::redux;
  return (collective && in.has(Mod::sync)) || (in.op == Op::bar && in.has(Mod::warp));
}

bool copies(const Instruction& in, size_t input) {
  if (in.op == Op::mov) return in.inputs.size() == in.results.size();
  return (in.op == Op::selp && input < 2) || (in.op == Op::shfl && input == 0);
}

// Compilers also add with `or` where no bits overlap, and wrap an offset with `and`.
bool adds(const Instruction& in, size_t input) {
  if (is_float(in.type)) return false;
  switch (in.op) {
    case Op::add:
    case Op::sub:
    case Op::neg:
    case Op::or_:
    case Op::and_:
    case Op::cvt:
    case Op::cvta: return true;
    default: return in.op == Op::mad && input == 2;
  }
}

class Search {
 public:
  explicit Search(const ptx::Program& program) : code_(program.code) {}

  void carry(uint32_t pc, const Operand& result, bool exact) {
    const Carrier carrier{pc + 1, result.index, exact};
    if (result.is_register() && !std::ranges::contains(queue_, carrier)) queue_.push_back(carrier);
  }

  Uses finish() {
    for (size_t next = 0; next < queue_.size() && steps_ < most_steps;) walk(queue_[next++]);
    return uses_;
  }

 private:
  void walk(Carrier carrier) {
    const auto is_it = [&](const Operand& o) { return o.is_register() && o.index == carrier.reg; };
    seen_.assign(code_.size(), false);
    for (starts_ = {carrier.pc}; !starts_.empty();) {
      uint32_t pc = starts_.back();
      starts_.pop_back();
      for (; pc < code_.size() && !seen_[pc] && ++steps_ < most_steps; ++pc) {
        seen_[pc] = true;
        const Instruction& in = code_[pc];
        if (is_it(in.base)) note_access(in, carrier.exact);
        for (size_t i = 0; i < in.inputs.size(); ++i) {
          if (is_it(in.inputs[i])) note_input(pc, i, carrier.exact);
        }
        if (in.jumps()) starts_.push_back(in.target);
        const bool ends = in.jumps() || in.op == Op::exit || std::ranges::any_of(in.results, is_it);
        if (ends && !in.guard.present()) break;
      }
    }
  }

  void note_access(const Instruction& in, bool exact) {
    uses_.access_bytes = std::max(uses_.access_bytes, in.access_bytes());
    if (!exact) return;
    uses_.pointer = true;
    const auto size = [](int64_t offset) { return offset < 0 ? ~offset : offset - 1; };
    if (!uses_.offset || size(in.offset) < size(*uses_.offset)) uses_.offset = in.offset;
  }

  void note_input(uint32_t pc, size_t input, bool exact) {
    const Instruction& in = code_[pc];
    const Type type = in.inputs[input].type;
    const bool copy = copies(in, input);
    if (copy || adds(in, input)) carry(pc, in.results[0], exact && copy);
    uses_.scaled |= in.op == Op::mul || in.op == Op::shl || (in.op == Op::mad && input < 2);
    if (!exact) return;
    uses_.pointer |= in.op == Op::cvta;
    uses_.lane_mask |= takes_lane_mask(in) && input + 1 == in.inputs.size();
    if (in.op == Op::st && !uses_.store) uses_.store = pc;
    const bool computes = !copy && in.op < Op::ld && in.op != Op::mov;
    if (uses_.type == Type::none && (computes || is_float(type))) uses_.type = type;
  }

  const std::vector<Instruction>& code_;
  std::vector<Carrier> queue_;
  std::vector<uint32_t> starts_;
  std::vector<bool> seen_;
  int steps_ = 0;
  Uses uses_;
};

}  // namespace

Uses uses_of(const ptx::Program& program, uint32_t pc, int slot) {
  Search search(program);
  search.carry(pc, program.code[pc].results[slot], true);
  return search.finish();
}

std::optional<uint64_t> element_bytes(const ptx::Program& program, uint32_t pc) {
  const Instruction& in = program.code[pc];
  if ((in.op != Op::mul && in.op != Op::shl) || is_float(in.type) || in.has(Mod::hi)) return {};
  const Operand& factor = in.inputs[1];
  if (factor.kind != Operand::Kind::immediate) return std::nullopt;
  if (factor.bits >= (in.op == Op::shl ? 24 : 1 << 24)) return std::nullopt;
  const Uses uses = uses_of(program, pc);
  // An index into an array of bytes is added as it is, yet a product within it is still an index.
  const bool of_bytes = uses.access_bytes == 1 && size_of(in.results[0].type) < 8;
  if (uses.access_bytes == 0 || uses.scaled || of_bytes) return std::nullopt;
  return in.op == Op::shl ? uint64_t{1} << factor.bits : factor.bits;
}

}  // namespace warpwalk::explain
