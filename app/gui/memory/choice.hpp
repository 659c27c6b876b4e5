// Which access the Memory view shows, among those that the selected warp has made in this step.
#pragma once

#include "explain/access_story.hpp"
#include "lesson/run.hpp"

namespace warpwalk::gui::memory {

struct Question {
  lesson::RunPtr run;
  trace::Act thread;
  trace::Span span;  // the warp's events of this step, so far
  bool by_phase = true;
  std::optional<size_t> chosen;

  [[nodiscard]] bool same_place(const Question& other) const {
    return run == other.run && thread.launch == other.thread.launch &&
           thread.warp == other.thread.warp && span.begin == other.span.begin &&
           span.end == other.span.end && by_phase == other.by_phase;
  }
};

struct Option {
  size_t number = 0;
  std::string title;
  std::string cost;
  int line = 0;
  bool wasteful = false;
};

struct Answer {
  std::optional<explain::AccessStory> story;
  bool earlier = false;  // it is from before this step
  size_t chosen = 0;
  size_t count = 0;
  std::vector<Option> options;  // the chosen one and its neighbours
  LaneMask threads = 0;
};

// Looks through the whole launch, so it belongs on another thread.
Answer answer(const Question& question);

}  // namespace warpwalk::gui::memory
