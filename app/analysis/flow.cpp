#include "analysis/flow.hpp"

#include <algorithm>

namespace warpwalk::analysis {
namespace {

using Code = std::vector<ptx::Instruction>;

// Unoptimised code is full of jumps to the very next instruction. They end no block.
bool jumps_away(const Code& code, uint32_t pc) {
  return code[pc].jumps() && code[pc].target != pc + 1;
}

bool leaves(const Code& code, uint32_t pc) {
  return jumps_away(code, pc) || code[pc].op == ptx::Op::exit || code[pc].op == ptx::Op::trap;
}

Flow cut_blocks(const Code& code) {
  std::vector<bool> starts(code.size() + 1);
  starts[0] = true;
  for (uint32_t pc = 0; pc < code.size(); ++pc) {
    if (leaves(code, pc)) starts[pc + 1] = true;
    if (jumps_away(code, pc)) starts[code[pc].target] = true;
  }
  Flow flow;
  for (uint32_t pc = 0; pc < code.size(); ++pc) {
    if (starts[pc]) flow.blocks.push_back({pc});
    flow.blocks.back().end = pc + 1;
    flow.block_of.push_back(flow.blocks.size() - 1);
  }
  for (BasicBlock& block : flow.blocks) {
    const uint32_t last = block.end - 1;
    block.falls = block.end < code.size() && (!leaves(code, last) || code[last].guard.present());
    if (jumps_away(code, last)) block.jumps_to = flow.block_of[code[last].target];
  }
  return flow;
}

// Jumps to one block share a rail. Short ones lie innermost, so that few lines cross.
void lay_rails(Flow& flow) {
  struct Reach {
    uint32_t target, first, last;
    int rail = 0;
  };
  std::vector<Reach> reaches;
  for (uint32_t from = 0; from < flow.blocks.size(); ++from) {
    const std::optional<uint32_t> to = flow.blocks[from].jumps_to;
    if (!to) continue;
    auto reach = std::ranges::find(reaches, *to, &Reach::target);
    if (reach == reaches.end()) reach = reaches.insert(reach, {*to, 2 * *to, 2 * *to});
    // In halves of a block: lanes enter at its top and leave at its bottom.
    reach->first = std::min(reach->first, 2 * from + 1);
    reach->last = std::max(reach->last, 2 * from + 1);
  }
  std::ranges::stable_sort(reaches, {}, [](const Reach& one) { return one.last - one.first; });
  for (auto reach = reaches.begin(); reach != reaches.end(); ++reach) {
    const auto clashes = [&](const Reach& other) {
      return other.rail == reach->rail && other.first <= reach->last && reach->first <= other.last;
    };
    while (std::any_of(reaches.begin(), reach, clashes)) ++reach->rail;
    flow.rails = std::max(flow.rails, reach->rail + 1);
  }
  for (BasicBlock& block : flow.blocks) {
    if (block.jumps_to)
      block.rail = std::ranges::find(reaches, *block.jumps_to, &Reach::target)->rail;
  }
}

// Calls visit(block, passage) each time the warp comes to the end of a block.
void each_passage(const Flow& flow, const trace::Launch& launch, uint32_t warp, uint32_t end,
                  auto visit) {
  for (uint32_t e = 0; e < end; ++e) {
    const trace::Event& event = launch.warps[warp].events[e];
    const uint32_t number = flow.block_of[event.pc];
    const BasicBlock& block = flow.blocks[number];
    if (event.pc + 1 != block.end) continue;
    const LaneMask gone = leaves(launch.program->code, event.pc) ? event.done : 0;
    visit(number, Passage{e, block.falls ? event.active & ~gone : 0, block.jumps_to ? gone : 0});
  }
}

}  // namespace

Flow find_flow(const trace::Launch& launch) {
  Flow flow = cut_blocks(launch.program->code);
  lay_rails(flow);
  for (uint32_t warp = 0; warp < launch.warps.size(); ++warp) {
    each_passage(flow, launch, warp, launch.warps[warp].events.size(),
                 [&](uint32_t number, const Passage& passage) {
                   BasicBlock& block = flow.blocks[number];
                   ++block.passes;
                   block.fallen += count_lanes(passage.fell);
                   block.jumped += count_lanes(passage.jumped);
                   block.splits += passage.fell != 0 && passage.jumped != 0 ? 1 : 0;
                 });
  }
  return flow;
}

std::vector<std::optional<Passage>> last_passages(const Flow& flow, const trace::Launch& launch,
                                                  uint32_t warp, uint32_t end) {
  std::vector<std::optional<Passage>> passages(flow.blocks.size());
  each_passage(flow, launch, warp, end,
               [&](uint32_t number, const Passage& passage) { passages[number] = passage; });
  return passages;
}

}  // namespace warpwalk::analysis
