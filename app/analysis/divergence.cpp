// A compiler hoists parts of a line out of its loop and unrolls the rest, so a line's instructions
// do not tell its visits. Those that cannot move do: its branches, or else its accesses.
#include "analysis/divergence.hpp"

#include <algorithm>

#include "analysis/activity.hpp"

namespace warpwalk::analysis {
namespace {

using ptx::Instruction;
using ptx::Op;
using Code = std::vector<Instruction>;

enum class Rank : uint8_t { none, arithmetic, load, store, meeting, branch };

Rank rank_of(const Instruction& in) {
  if ((in.jumps() || in.op == Op::exit) && in.guard.present()) return Rank::branch;
  if (in.op == Op::bar || in.op == Op::shfl) return Rank::meeting;
  if (trace::moves_data(in)) return in.stored_count() > 0 ? Rank::store : Rank::load;
  return in.jumps() || in.op == Op::exit ? Rank::none : Rank::arithmetic;
}

// Where a lane does something next. All exits are one place.
size_t landing(const Code& code, size_t pc) {
  for (size_t hops = 0; pc < code.size() && hops < code.size(); ++hops) {
    if (code[pc].guard.present()) break;
    if (code[pc].op == Op::exit) return code.size();
    if (!code[pc].jumps()) break;
    pc = code[pc].target;
  }
  return pc;
}

struct Role {
  Rank rank = Rank::none;
  bool marks_visit = false;
  bool jump_skips = false;  // goes straight to where the two ways meet
  bool stay_skips = false;
};

// Of a line with only arithmetic, the instructions that most lanes run have stayed in its place:
// those that were hoisted out of a loop, or sunk into a branch, are run less.
std::vector<Role> find_roles(const trace::Launch& launch) {
  const Code& code = launch.program->code;
  std::vector<uint64_t> lanes(code.size());
  for (const trace::Warp& warp : launch.warps) {
    for (const trace::Event& event : warp.events) lanes[event.pc] += count_lanes(event.active);
  }
  const auto weight = [&](size_t pc) {
    const Rank rank = rank_of(code[pc]);
    return std::pair(rank, rank == Rank::arithmetic ? lanes[pc] : 0);
  };
  std::map<int, size_t> chiefs;
  for (size_t pc = 0; pc < code.size(); ++pc) {
    size_t& chief = chiefs.try_emplace(code[pc].line, pc).first->second;
    if (weight(pc) >= weight(chief)) chief = pc;
  }
  std::vector<Role> roles;
  for (size_t pc = 0; pc < code.size(); ++pc) {
    const Instruction& in = code[pc];
    const size_t chief = chiefs[in.line];
    Role& role = roles.emplace_back(rank_of(in));
    role.marks_visit = in.line != 0 && role.rank != Rank::none && weight(pc) == weight(chief) &&
                       (role.rank != Rank::arithmetic || in.opcode == code[chief].opcode);
    if (role.rank != Rank::branch) continue;
    const size_t meeting = landing(code, in.rejoin);
    role.jump_skips = in.op == Op::exit || landing(code, in.target) == meeting;
    role.stay_skips = !role.jump_skips && landing(code, pc + 1) == meeting;
  }
  return roles;
}

void add_visits(const trace::Launch& launch, uint32_t warp, const std::vector<Role>& roles,
                std::map<int, LineRounds>& lines) {
  struct Progress {
    size_t rounds = 0;
    uint32_t begin = 0;  // the present visit's first event
  };
  std::map<int, Progress> progress;
  std::vector<int> open;
  std::vector<int64_t> last_run(roles.size(), -1);
  const std::vector<trace::Event>& events = launch.warps[warp].events;
  for (uint32_t e = 0; e < events.size(); ++e) {
    const trace::Event& event = events[e];
    const Instruction& in = launch.instruction(event);
    const Role& role = roles[event.pc];
    if (role.rank >= Rank::load) std::erase_if(open, [&](int line) { return line != in.line; });
    if (!role.marks_visit) continue;

    Progress& own = progress[in.line];
    std::vector<Round>& rounds = lines[in.line].rounds;
    const bool is_open = std::ranges::contains(open, in.line);
    if (!is_open) open.push_back(in.line);
    if (!is_open || last_run[event.pc] >= own.begin) {
      if (rounds.size() == own.rounds) rounds.emplace_back();
      rounds[own.rounds].visits.push_back({warp});
      own = {own.rounds + 1, e};
    }
    last_run[event.pc] = e;
    Visit& visit = rounds[own.rounds - 1].visits.back();
    const LaneMask skipping = role.jump_skips   ? event.done
                              : role.stay_skips ? event.active & ~event.done
                                                : 0;
    visit.event = e;
    visit.came |= event.active;
    visit.working = (visit.working | event.active) & ~skipping;
    visit.split |= splits(in, event);
    if (role.rank == Rank::meeting) open.clear();
  }
}

}  // namespace

const Visit* Round::visit_of(uint32_t warp) const {
  const auto found = std::ranges::lower_bound(visits, warp, {}, &Visit::warp);
  return found != visits.end() && found->warp == warp ? &*found : nullptr;
}

std::map<int, LineRounds> find_rounds(const trace::Launch& launch) {
  const Code& code = launch.program->code;
  const std::vector<Role> roles = find_roles(launch);
  std::map<int, LineRounds> lines;
  for (uint32_t warp = 0; warp < launch.warps.size(); ++warp)
    add_visits(launch, warp, roles, lines);

  for (auto& [number, line] : lines) {
    const auto has = [&](auto test) {
      return std::ranges::any_of(
          code, [&](const Instruction& in) { return in.line == number && test(in); });
    };
    line.selects = has([](const Instruction& in) { return in.op == Op::selp; }) &&
                   !has([](const Instruction& in) { return rank_of(in) == Rank::branch; });
    for (Round& round : line.rounds) {
      for (Visit& visit : round.visits) {
        const LaneMask threads = launch.shape.lanes_of(launch.warps[visit.warp].number);
        visit.diverges = visit.split || (visit.working != 0 && visit.working != threads);
        round.active += visit.working != 0 ? 1 : 0;
        round.diverging += visit.diverges ? 1 : 0;
        round.working += count_lanes(visit.working);
      }
      line.diverges |= round.diverging > 0;
    }
  }
  return lines;
}

}  // namespace warpwalk::analysis
