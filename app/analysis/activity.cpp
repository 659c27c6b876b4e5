#include "analysis/activity.hpp"

#include <algorithm>
#include <map>

namespace warpwalk::analysis {
namespace {

Stretch::Kind kind_of(const ptx::Instruction& in) {
  if (in.is_block_barrier()) return Stretch::Kind::barrier;
  if (!trace::moves_data(in)) return Stretch::Kind::plain;
  return in.stored_count() > 0 ? Stretch::Kind::store : Stretch::Kind::load;
}

}  // namespace

Slots& Slots::operator+=(const Slots& other) {
  working += other.working;
  masked += other.masked;
  empty += other.empty;
  splits += other.splits;
  return *this;
}

Activity find_activity(const trace::Timeline& timeline, uint32_t phase) {
  const trace::Launch& launch = timeline.launch_of(phase);
  const auto [first, end] = timeline.launch_phases(phase);
  Activity activity{.first_phase = first};
  for (uint32_t p = first; p < end; ++p) {
    uint32_t& longest = activity.longest.emplace_back();
    for (const trace::Span& span : timeline.phases[p].spans)
      longest = std::max(longest, span.end - span.begin);
  }
  std::map<int, uint64_t> by_line;
  for (const trace::Warp& warp : launch.warps) {
    const int threads = count_lanes(launch.shape.lanes_of(warp.number));
    Slots& slots = activity.by_warp.emplace_back();
    for (const trace::Event& event : warp.events) {
      slots.working += count_lanes(event.active);
      if (!splits(launch.instruction(event), event)) continue;
      ++slots.splits;
      ++by_line[launch.program->place(event.pc).line];
    }
    slots.masked = threads * warp.events.size() - slots.working;
    slots.empty = (warp_size - threads) * warp.events.size();
    activity.total += slots;
    activity.split_warps += slots.splits > 0 ? 1 : 0;
  }
  if (!by_line.empty()) {
    activity.most_split_line =
        std::ranges::max_element(by_line, {}, [](const auto& line) { return line.second; })->first;
  }
  return activity;
}

Rest rest_of(const trace::Timeline& timeline, uint32_t phase, uint32_t warp) {
  const trace::Launch& launch = timeline.launch_of(phase);
  const std::vector<trace::Event>& events = launch.warps[warp].events;
  uint32_t reached = 0;
  const uint32_t first = timeline.launch_phases(phase).first;
  for (uint32_t p = phase + 1; reached == 0 && p > first; --p) {
    if (const trace::Span* span = timeline.phases[p - 1].span_of(warp)) reached = span->end;
  }
  if (reached == events.size()) return {Rest::Kind::finished};
  if (reached == 0 || !launch.instruction(events[reached - 1]).is_block_barrier()) return {};

  const auto block_of = [&](const trace::Span& span) { return launch.warps[span.warp].block; };
  Rest rest{Rest::Kind::waits};
  for (const trace::Span& span : std::ranges::equal_range(timeline.phases[phase].spans,
                                                          launch.warps[warp].block, {}, block_of)) {
    rest.until = std::max(rest.until, span.end - span.begin);
  }
  return rest;
}

std::vector<Stretch> stretches_of(const trace::Launch& launch, trace::Span span, uint32_t stride) {
  const std::vector<trace::Event>& events = launch.warps[span.warp].events;
  std::vector<Stretch> found;
  for (uint32_t e = span.begin; e < span.end; e += stride) {
    const ptx::Instruction& in = launch.instruction(events[e]);
    const Stretch next{e, std::min(e + stride, span.end), events[e].active, kind_of(in),
                       splits(in, events[e])};
    if (found.empty() || found.back().ends_in_split || found.back().lanes != next.lanes ||
        found.back().kind != next.kind) {
      found.push_back(next);
    }
    found.back().end = next.end;
    found.back().ends_in_split = next.ends_in_split;
  }
  return found;
}

}  // namespace warpwalk::analysis
