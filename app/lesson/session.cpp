#include "lesson/session.hpp"

#include <algorithm>
#include <atomic>
#include <functional>

namespace warpwalk::lesson {
namespace {

using trace::Moment;

// The phases that are like `step`: those of its beat; or else, in another variant, of its label.
std::vector<uint32_t> phases_like(const Run& run, const Step& step, bool by_beat) {
  const auto beat_of = [](const Step& one) { return one.cue != nullptr ? one.cue->beat : nullptr; };
  std::vector<uint32_t> found;
  for (uint32_t phase = 0; phase < run.steps.size(); ++phase) {
    const Step& other = run.steps[phase];
    if (by_beat ? beat_of(other) == beat_of(step) : other.label == step.label)
      found.push_back(phase);
  }
  return found;
}

uint32_t same_phase(const Run& from, uint32_t phase, const Run& to) {
  if (phase == 0) return 0;
  if (phase + 1 == from.steps.size()) return to.steps.size() - 1;
  for (const bool by_beat : {true, false}) {
    const std::vector<uint32_t> before = phases_like(from, from.steps[phase], by_beat);
    std::vector<uint32_t> after = phases_like(to, from.steps[phase], by_beat);
    // A loop may have become shorter. Its launch is then kept rather than its count.
    const auto in_launch = [&](const Run& run) {
      return [&](uint32_t p) {
        return run.timeline.phases[p].launch == from.timeline.phases[phase].launch;
      };
    };
    auto first = before.begin();
    if (std::ranges::any_of(after, in_launch(to))) {
      std::erase_if(after, std::not_fn(in_launch(to)));
      first = std::ranges::find_if(before, in_launch(from));
    }
    const size_t round = std::ranges::find(before, phase) - first;
    if (!after.empty()) return after[std::min(round, after.size() - 1)];
  }
  return uint64_t{phase} * to.steps.size() / from.steps.size();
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
