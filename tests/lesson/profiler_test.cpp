// Whole lessons' counters: against textbooks, Nsight Compute, and the other engine.
#include <gtest/gtest.h>

#include <cstring>
#include <sstream>

#include "base/text.hpp"
#include "engine/gpu/context.hpp"
#include "engine/gpu/stream.hpp"
#include "support/lessons.hpp"

namespace warpwalk::test {
namespace {

namespace gpu = engine::gpu;
using enum analysis::Counter;

// The columns of profiled.txt.
constexpr std::array profiled = {global_load_sectors, global_store_sectors, shared_load_wavefronts,
                                 shared_store_wavefronts, bank_conflicts};
constexpr int elements = 1000;

std::string_view name_of(analysis::Counter counter) {
  return analysis::all_counters()[static_cast<size_t>(counter)].name;
}

// Every variant, at those of some block sizes that its lesson takes.
void each_run(const auto& visit) {
  for (const Topic& topic : every_variant()) {
    for (const int block : {8, 32, 48, 96, 512}) {
      const auto outcome = lesson::record(request_for(topic, sized(topic, elements, block)));
      if (outcome) visit(say("{} {} {}", topic.lesson, topic.variant, block), *outcome);
    }
  }
}

TEST(LessonCounters, DataOperationsAreTheTextbooks) {
  for (const bool debug : {false, true}) {
    for (const auto& [variant, additions] : {std::pair("brent-kung", 11), {"blelloch", 14}}) {
      lesson::Request request = request_for({"scan", variant}, {{"n", "8"}, {"block", "4"}});
      request.compiling.debug = debug;
      EXPECT_EQ(must(lesson::record(request)).recording.counters[data_operations], additions);
    }
  }
}

TEST(LessonCounters, BfsAddsOnlyToLevels) {
  for (const bool debug : {false, true}) {
    lesson::Request request = request_for({"bfs", ""});
    request.compiling.debug = debug;
    // The karate club has 50 edges that lead from one level to the next.
    EXPECT_EQ(must(lesson::record(request)).recording.counters[data_operations], 50) << debug;
  }
}

TEST(LessonCounters, EqualTheProfilers) {
  const std::string text = must(read_text(Path(TEST_FOLDER) / "lesson/profiled.txt"));
  int checked = 0;
  each_run([&](const std::string& name, const lesson::Outcome& outcome) {
    const size_t at = text.find("\n" + name + " ");
    ASSERT_NE(at, std::string::npos) << name << " has not been profiled: see docs/counters.md";
    std::istringstream row(text.substr(at + name.size() + 1));
    for (const analysis::Counter counter : profiled) {
      uint64_t read = 0;
      row >> read;
      EXPECT_EQ(outcome.recording.counters[counter], read) << name << ": " << name_of(counter);
    }
    ++checked;
  });
  EXPECT_EQ(checked, std::ranges::count(text, '\n') - std::ranges::count(text, '#'));
}

TEST(LessonCounters, OfMemoryAndWorkAreTheSameOnACard) {
  const auto card = gpu::Card::open();
  if (!card) GTEST_SKIP() << card.error().text();
  each_run([&](const std::string& name, const lesson::Outcome& on_cpu) {
    lesson::Request request = on_cpu.request;
    request.running = {.card = *card, .insist_on_card = true};
    const analysis::Counters on_card = must(lesson::record(request)).recording.counters;
    for (const analysis::CounterInfo& info : analysis::all_counters()) {
      // A card may rejoin a warp's lanes elsewhere.
      if (info.counter == warp_instructions || info.counter == divergent_branches) continue;
      EXPECT_EQ(on_card[info.counter], on_cpu.recording.counters[info.counter])
          << name << ": " << info.name;
    }
  });
}

// Repeats a run's host writes and launches with the compiler's own PTX.
void run_without_probes(gpu::Context& context, const lesson::Outcome& outcome) {
  const trace::Trace& trace = outcome.recording.trace;
  const auto module = must(context.modules.load(outcome.unit->ptx));
  gpu::Arena arena(context.pool);
  gpu::Stream stream(*context.driver);
  std::map<uint64_t, uint64_t> real;  // by flat address
  for (uint32_t i = 0; i < trace.buffers.size(); ++i) {
    const uint64_t bytes = ptx::align_up(trace.buffers[i].bytes(), 256);
    real[ptx::buffer_address(i)] = must(arena.room(bytes));
    arena.keep(bytes);
  }
  for (uint32_t number = 0; number < trace.launches.size(); ++number) {
    for (const trace::HostWrite& write : trace.host_writes) {
      if (write.before_launch != number) continue;
      must(stream.upload(real[ptx::buffer_address(write.buffer)] + write.offset,
                         std::as_bytes(std::span(write.bytes))));
    }
    const trace::Launch& launch = trace.launches[number];
    std::vector<uint64_t> words(launch.program->params.size());
    std::vector<void*> arguments;
    for (const ptx::Region& param : launch.program->params) {
      uint64_t& word = words[arguments.size()];
      std::memcpy(&word, &launch.params[param.offset], std::min(param.bytes, sizeof word));
      if (real.contains(word)) word = real[word];
      arguments.push_back(&word);
    }
    must(stream.launch(must(module->kernel(launch.program->symbol)), launch.shape, arguments));
  }
  must(stream.wait());
}

// No test, but what record-profile.sh runs under the profiler.
TEST(LessonCounters, DISABLED_LaunchForTheProfiler) {
  const auto card = must(gpu::Card::open());
  std::cout << "card " << card->name << '\n';
  each_run([&](const std::string& name, const lesson::Outcome& outcome) {
    run_without_probes(*card->context, outcome);
    for (size_t i = 0; i < outcome.recording.trace.launches.size(); ++i)
      std::cout << "launch " << name << '\n';
  });
}

}  // namespace
}  // namespace warpwalk::test
