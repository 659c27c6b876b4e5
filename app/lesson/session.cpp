#include "lesson/session.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

namespace warpwalk::lesson {
namespace {

using trace::Moment;

using Range = std::pair<uint32_t, uint32_t>;

// The phases that are like `step`: those of its beat; or else, in another variant, of its label.
std::vector<uint32_t> phases_like(const Run& run, Range range, const Step& step, bool by_beat) {
  const auto beat_of = [](const Step& one) { return one.cue != nullptr ? one.cue->beat : nullptr; };
  std::vector<uint32_t> found;
  for (uint32_t phase = range.first; phase < range.second; ++phase) {
    const Step& other = run.steps[phase];
    if (by_beat ? beat_of(other) == beat_of(step) : other.label == step.label)
      found.push_back(phase);
  }
  return found;
}

uint32_t same_phase(const Run& from, uint32_t phase, const Run& to) {
  if (phase == 0) return 0;
  if (phase + 1 == from.steps.size()) return to.steps.size() - 1;
  // It stays within its launch, where the new run has one of the same kernel in that place.
  Range old_range(0, from.steps.size());
  Range new_range(0, to.steps.size());
  const auto twin = std::ranges::find(to.timeline.phases, from.timeline.phases[phase].launch,
                                      &trace::Phase::launch);
  if (twin != to.timeline.phases.end() && to.trace().launches[twin->launch].program->name ==
                                              from.timeline.launch_of(phase).program->name) {
    old_range = from.timeline.launch_phases(phase);
    new_range = to.timeline.launch_phases(twin - to.timeline.phases.begin());
  }
  for (const bool by_beat : {true, false}) {
    const size_t round =
        phases_like(from, {old_range.first, phase}, from.steps[phase], by_beat).size();
    const std::vector<uint32_t> like = phases_like(to, new_range, from.steps[phase], by_beat);
    if (!like.empty()) return like[std::min(round, like.size() - 1)];
  }
  return new_range.first + uint64_t{phase - old_range.first} *
                               (new_range.second - new_range.first) /
                               (old_range.second - old_range.first);
}

// Where a warp next comes to a line from another, within a span and not before `from`.
std::optional<uint32_t> arrival(const trace::Launch& launch, const trace::Span& span, uint32_t from,
                                int line) {
  const std::vector<trace::Event>& events = launch.warps[span.warp].events;
  for (uint32_t e = std::max(from, span.begin); e < span.end; ++e) {
    if (launch.instruction(events[e]).line == line &&
        (e == span.begin || launch.instruction(events[e - 1]).line != line))
      return e;
  }
  return std::nullopt;
}

}  // namespace

Session::Session(RunPtr run) : run_(std::move(run)) { move({}); }

void Session::touch() {
  static std::atomic<uint64_t> versions;
  version_ = ++versions;
}

trace::Act Session::thread_in(uint32_t phase) const {
  const trace::Launch& launch = run_->timeline.launch_of(phase);
  trace::Act thread = run_->steps[phase].lead;
  if (!chosen_ || chosen_->number >= launch.shape.block_threads()) return thread;
  if (const auto warp = launch.find_warp(chosen_->block, chosen_->number / warp_size)) {
    thread.warp = *warp;
    thread.lane = static_cast<int>(chosen_->number % warp_size);
  }
  return thread;
}

View Session::view() const { return {*run_, moment_, thread_in(moment_.phase), picked_}; }

bool Session::at_end() const { return moment_ == Moment::after(run_->steps.size() - 1); }

// The warp's last instruction is the whole phase's stop: the other warps catch up there.
std::vector<Moment> Session::stops(uint32_t phase) const {
  const View seen{*run_, Moment::after(phase), thread_in(phase)};
  const trace::Span span = seen.span();
  const auto line_of = [&](uint32_t e) {
    return seen.launch().program->place(seen.warp().events[e].pc).line;
  };
  std::vector<Moment> found;
  for (uint32_t end = span.begin + 1; end < span.end && grain != Grain::phase; ++end) {
    if (grain == Grain::instruction || line_of(end - 1) != line_of(end)) {
      found.push_back({phase, span.warp, end});
    }
  }
  found.push_back(Moment::after(phase));
  return found;
}

void Session::move(Moment moment) {
  moment_ = moment;
  bookmark_ = {run_, moment};
  picked_.reset();
  touch();
}

bool Session::next() {
  if (at_end()) return false;
  const std::vector<Moment> ahead = stops(moment_.phase + (moment_.whole() ? 1 : 0));
  move(*std::ranges::find_if(ahead, [&](Moment stop) {
    return stop.whole() || moment_.whole() || stop.end > moment_.end;
  }));
  return true;
}

bool Session::back() {
  std::vector<Moment> earlier = stops(moment_.phase);
  std::erase_if(earlier, [&](Moment stop) {
    return stop.whole() || (!moment_.whole() && stop.end >= moment_.end);
  });
  if (earlier.empty() && moment_.phase == 0) return false;
  move(earlier.empty() ? Moment::after(moment_.phase - 1) : earlier.back());
  return true;
}

void Session::go_to(uint32_t phase) {
  move(Moment::after(std::min<size_t>(phase, run_->steps.size() - 1)));
}

void Session::scrub(uint32_t phase, float part) {
  const std::vector<Moment> all = stops(phase);
  const Moment stop = all[std::min(all.size() - 1, static_cast<size_t>(part * all.size()))];
  if (stop != moment_) move(stop);
}

void Session::go_to_event(const trace::Act& act) {
  select(act);
  const uint32_t phase = run_->timeline.phase_of(act);
  const bool last = act.event + 1 == run_->timeline.phases[phase].span_of(act.warp)->end;
  move(last ? Moment::after(phase) : Moment{phase, act.warp, act.event + 1});
}

bool Session::run_to_line(int line) {
  const View now = view();
  const size_t count = run_->steps.size();
  for (const bool own_warp : {true, false}) {
    for (size_t ahead = 0; ahead <= count; ++ahead) {
      const uint32_t phase = (moment_.phase + ahead) % count;
      const trace::Launch& launch = run_->timeline.launch_of(phase);
      const trace::Act own = thread_in(phase);
      for (const trace::Span& span : run_->timeline.phases[phase].spans) {
        if (own_warp != (span.warp == own.warp)) continue;
        const auto event = arrival(launch, span, ahead == 0 && own_warp ? now.reached() : 0, line);
        if (!event) continue;
        const LaneMask active = launch.warps[span.warp].events[*event].active;
        go_to_event({own.launch, span.warp, *event,
                     has_lane(active, own.lane) ? own.lane : first_lane(active)});
        return true;
      }
    }
  }
  return false;
}

void Session::select(const trace::Act& thread) {
  const trace::Warp& warp = run_->trace().warp(thread);
  chosen_ = Thread{warp.block, warp.number * warp_size + thread.lane};
  move(moment_.warp == thread_in(moment_.phase).warp ? moment_ : Moment::after(moment_.phase));
}

void Session::pick(const Subject& subject) {
  if (const std::optional<trace::Act> act = author(*run_, subject)) select(*act);
  picked_ = subject;
  touch();
}

void Session::release() {
  chosen_.reset();
  move(moment_.warp == thread_in(moment_.phase).warp ? moment_ : Moment::after(moment_.phase));
}

void Session::replace(RunPtr run) {
  run_ = std::move(run);
  picked_.reset();
  touch();
  const Moment marked = bookmark_.moment;
  moment_ = Moment::after(same_phase(*bookmark_.run, marked.phase, *run_));
  if (marked.whole()) return;
  const uint32_t into =
      marked.end - bookmark_.run->timeline.phases[marked.phase].span_of(marked.warp)->begin;
  if (const trace::Span span = view().span(); span.begin + into < span.end) {
    moment_ = {moment_.phase, span.warp, span.begin + into};
  }
}

}  // namespace warpwalk::lesson
