// Runs the built-in lessons, for tests.
#pragma once

#include <algorithm>
#include <ostream>

#include "lesson/run.hpp"
#include "support/kernel.hpp"

namespace warpwalk::test {

struct Topic {
  std::string lesson;
  std::string variant;
};

inline std::vector<Topic> every_variant() {
  std::vector<Topic> topics;
  for (const lesson::LessonPtr& lesson : must(lesson::builtin_lessons())) {
    for (const lesson::Variant& variant : lesson->variants)
      topics.push_back({lesson->name, variant.name});
  }
  return topics;
}

// As GoogleTest allows a name.
inline std::string name_of(const Topic& topic) {
  std::string name = topic.lesson + "_" + topic.variant;
  std::ranges::replace(name, '-', '_');
  return name;
}

inline void PrintTo(const Topic& topic, std::ostream* out) { *out << name_of(topic); }

inline lesson::Request request_for(const Topic& topic, lesson::Settings settings = {}) {
  return {must(lesson::find_lesson(topic.lesson)), topic.variant, std::move(settings)};
}

inline lesson::RunPtr run_of(const Topic& topic, lesson::Settings settings = {}) {
  return must(lesson::prepare(request_for(topic, std::move(settings))));
}

// With `n` elements; for a lesson with a graph, that many nodes of a random one.
inline lesson::Settings sized(const Topic& topic, int n, int block) {
  lesson::Settings settings = {{"n", std::to_string(n)}, {"block", std::to_string(block)}};
  if (topic.lesson == "bfs") settings["graph"] = "random";
  return settings;
}

}  // namespace warpwalk::test
