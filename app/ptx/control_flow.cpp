// The iterative dominator algorithm of Cooper, Harvey and Kennedy, on the reversed graph.
#include "ptx/control_flow.hpp"

#include <ranges>

namespace warpwalk::ptx {
namespace {

using Edges = std::vector<std::vector<uint32_t>>;
constexpr uint32_t unknown = ~uint32_t{0};

Edges successors_of(const std::vector<Instruction>& code) {
  const auto end = static_cast<uint32_t>(code.size());
  Edges successors(end + 1);
  for (uint32_t pc = 0; pc < end; ++pc) {
    const Instruction& in = code[pc];
    const bool ends = in.op == Op::exit || in.op == Op::trap;
    if (in.jumps()) successors[pc].push_back(in.target);
    // Lanes that leave at a guarded exit are not waited for, so it is no way of its own.
    if (in.guard.present() || !(ends || in.jumps())) successors[pc].push_back(pc + 1);
    if (successors[pc].empty()) successors[pc].push_back(end);
  }
  return successors;
}

// The instructions from which the end can be reached, in post-order of a walk back from it.
std::vector<uint32_t> post_order(const Edges& successors) {
  Edges unvisited(successors.size());
  for (uint32_t pc = 0; pc < successors.size(); ++pc) {
    for (uint32_t next : successors[pc]) unvisited[next].push_back(pc);
  }
  std::vector<uint32_t> order;
  std::vector<bool> seen(successors.size());
  std::vector<uint32_t> path = {static_cast<uint32_t>(successors.size() - 1)};
  while (!path.empty()) {
    std::vector<uint32_t>& left = unvisited[path.back()];
    if (left.empty()) {
      order.push_back(path.back());
      path.pop_back();
      continue;
    }
    if (!seen[left.back()]) path.push_back(left.back());
    seen[left.back()] = true;
    left.pop_back();
  }
  return order;
}

}  // namespace

void find_rejoins(std::vector<Instruction>& code) {
  const auto end = static_cast<uint32_t>(code.size());
  const Edges successors = successors_of(code);
  const std::vector<uint32_t> order = post_order(successors);
  std::vector<size_t> rank(end + 1);
  for (size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;

  std::vector<uint32_t> meet(end + 1, unknown);
  meet[end] = end;
  const auto common = [&](uint32_t a, uint32_t b) {
    while (a != b) {
      uint32_t& earlier = rank[a] < rank[b] ? a : b;
      earlier = meet[earlier];
    }
    return a;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t pc : order | std::views::reverse | std::views::drop(1)) {
      uint32_t found = unknown;
      for (uint32_t next : successors[pc]) {
        if (meet[next] != unknown) found = found == unknown ? next : common(found, next);
      }
      changed |= std::exchange(meet[pc], found) != found;
    }
  }

  std::vector<bool> jumped_to(end);
  for (const Instruction& in : code) {
    if (in.op == Op::bra) jumped_to[in.target] = true;
  }
  for (uint32_t pc = 0; pc < end; ++pc) {
    code[pc].rejoin = meet[pc] == unknown ? end : meet[pc];
    if (!jumped_to[pc]) code[pc].label.clear();
  }
}

}  // namespace warpwalk::ptx
