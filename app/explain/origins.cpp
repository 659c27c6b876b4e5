#include "explain/origins.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "explain/expressions.hpp"
#include "explain/values.hpp"

namespace warpwalk::explain {
namespace {

constexpr size_t most_visits = 96;
constexpr int most_copies = 16;
constexpr size_t most_names = 4;

// What a value was computed from.
struct Roots {
  std::vector<std::string> data;    // cells, and values from other lanes
  std::vector<std::string> launch;  // parameters and special registers
  bool thread_index = false;
  bool block_index = false;
  bool complete = true;
};

void add_once(std::vector<std::string>& names, std::string name) {
  if (!std::ranges::contains(names, name)) names.push_back(std::move(name));
}

void add_special(Roots& roots, const Operand& operand) {
  using enum ptx::Special;
  const auto special = static_cast<ptx::Special>(operand.index);
  roots.thread_index |= special <= tid_z || (special >= laneid && special <= lanemask_ge);
  roots.block_index |= special >= ctaid_x && special <= ctaid_z;
  add_once(roots.launch, std::string(special_name(operand)));
}

Roots roots_of(const Timeline& timeline, const Definition& start) {
  const Trace& trace = timeline.trace;
  Roots roots;
  Ancestry ancestry(trace, start, most_visits);
  const auto follow = [&](const Input& input) {
    if (input.operand->kind == Operand::Kind::special) add_special(roots, *input.operand);
    ancestry.follow(input);
  };
  while (const auto value = ancestry.next()) {
    const Instruction& in = trace.instruction(value->act);
    const auto copied = in.op == Op::selp ? std::nullopt : copied_input(trace, *value);
    if (in.op == Op::shfl && copied && copied->act.lane != value->act.lane) {
      add_once(roots.data, say("lane {}'s value", copied->act.lane));
    } else if (copied) {
      follow(*copied);
    } else if (in.touches_memory()) {
      add_once(in.space == ptx::Space::param ? roots.launch : roots.data,
               loaded_name(timeline, *value));
    } else if (in.op >= Op::shfl) {
      add_once(roots.data, "a poll of other threads");
    } else {
      for (const Operand& input : in.inputs) follow({value->act, &input});
    }
  }
  roots.complete = ancestry.complete();
  return roots;
}

// "a, b and c"
std::string listed(std::vector<std::string> names, bool more) {
  if (more || names.size() > most_names) {
    names.resize(std::min(names.size(), most_names - 1));
    names.emplace_back("more");
  }
  std::string last = std::move(names.back());
  names.pop_back();
  return names.empty() ? last : say("{} and {}", join(names, ", "), last);
}

// The instruction that made the value, before any copies within the lane.
Definition before_copies(const Trace& trace, Definition value) {
  for (int i = 0; i < most_copies; ++i) {
    const Instruction& in = trace.instruction(value.act);
    auto copied = in.op == Op::cvta ? Input{value.act, &in.inputs[0]} : copied_input(trace, value);
    const auto writer = copied && in.op != Op::shfl ? writer_of(trace, *copied) : std::nullopt;
    if (!writer) break;
    value = *writer;
  }
  return value;
}

// For a value that is not computed, but fetched.
std::optional<std::string> direct_origin(const Timeline& timeline, const Definition& value) {
  const Instruction& in = timeline.trace.instruction(value.act);
  if (in.op == Op::shfl && value.slot == 0) {
    return say("shuffled from lane {}",
               source_lane(timeline.trace, value.act).value_or(value.act.lane));
  }
  if (in.op == Op::shfl) return "for whether the shuffle had a lane to read";
  if (!in.touches_memory()) return std::nullopt;
  const std::string name = loaded_name(timeline, value);
  if (in.is_atomic()) return say("which {} held before the atomic", name);
  if (in.space != ptx::Space::param) return "read from " + name;
  return say("which is {}{}", name.starts_with("parameter ") ? "" : "the parameter ", name);
}

bool is_grid_index(std::string_view text) {
  return say("blockIdx.{0} * blockDim.{0} + threadIdx.{0}", text.back()) == text;
}

}  // namespace

std::string origin_of_number(const Timeline& timeline, const Definition& value) {
  const Definition made = before_copies(timeline.trace, value);
  if (auto direct = direct_origin(timeline, made)) return *std::move(direct);
  if (const auto text = expression_of(timeline, made)) {
    if (timeline.trace.instruction(made.act).op == Op::setp) return "from the test " + *text;
    return say("which is {}{}", *text,
               is_grid_index(*text) ? ", the thread's index in the grid" : "");
  }
  Roots roots = roots_of(timeline, made);
  const bool more = !roots.complete && !roots.data.empty();
  roots.data.insert(roots.data.end(), roots.launch.begin(), roots.launch.end());
  if (!roots.data.empty()) return "computed from " + listed(roots.data, more);
  if (timeline.trace.instruction(made.act).op == Op::mov) return "a constant";
  return roots.complete ? "computed from constants" : "computed in a loop";
}

std::string origin_of_address(const Timeline& timeline, const Definition& value) {
  const Definition made = before_copies(timeline.trace, value);
  if (auto direct = direct_origin(timeline, made)) return *std::move(direct);
  const Roots roots = roots_of(timeline, made);
  if (!roots.data.empty()) {
    return "which follows from loaded data: " + listed(roots.data, false);
  }
  if (roots.thread_index) return "which follows from the thread index";
  if (roots.block_index) return "which follows from the block index";
  return roots.complete ? "which depends on neither the thread index nor loaded data"
                        : "computed in a loop";
}

}  // namespace warpwalk::explain
