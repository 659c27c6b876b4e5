// Runs where a card does not do just what the rehearsal did.
#include "engine/gpu/recorder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <future>
#include <set>

#include "gpu/cases.hpp"
#include "gpu/compare.hpp"

namespace warpwalk::test {
namespace {

using testing::HasSubstr;

Path contention() { return gpu_folder() / "kernels/contention.cu"; }

struct Recorder : testing::Test {
  void SetUp() override { NEED_CARD(); }

  // Rehearses with a distance of 0, then gives the card another, as a race might.
  Result<> surprise(int32_t order, int32_t far, const engine::Options& options = {}) {
    run = must(launch(contention(), covering(32, 32),
                      {ints("orders", {order, 0}), zeros("out", 32)}, options, "obey"));
    std::memcpy(&run.memory[0][4], &far, sizeof far);
    return engine::gpu::Recorder(must(card())).record(run.trace, run.memory);
  }

  void expect_refusal(int32_t order, int32_t far, const std::string& words,
                      const engine::Options& options = {}) {
    const Result<> recorded = surprise(order, far, options);
    ASSERT_FALSE(recorded);
    EXPECT_THAT(recorded.error().message, HasSubstr(words));
    EXPECT_GT(recorded.error().place.line, 0);
    EXPECT_TRUE(surprise(5, 1)) << "the card should still work";
  }

  engine::Recording run;
};

TEST_F(Recorder, SurvivesStrayAccesses) {
  for (int32_t far : {1, -1, 1 << 30}) {
    expect_refusal(1, far, "out of bounds");
    expect_refusal(2, far, "out of bounds");
  }
  expect_refusal(3, 2, "misaligned");
}

TEST_F(Recorder, SurvivesATrap) { expect_refusal(4, 1, "trapped"); }

TEST_F(Recorder, ChangesNothingWhenItFails) {
  ASSERT_FALSE(surprise(5, INT32_MAX));
  EXPECT_THAT(integers(run, "out"), testing::Each(0));
  EXPECT_LT(run.trace.launches[0].warps[0].events.size(), 100);
}

TEST_F(Recorder, TriesAgainWithALongerLog) {
  must(surprise(5, 5'000));
  EXPECT_THAT(integers(run, "out"), testing::Each(5'000));
  EXPECT_GT(run.trace.launches[0].warps[0].events.size(), 15'000);
}

TEST_F(Recorder, EndsAnEndlessLoop) { expect_refusal(6, 1, "on the card"); }

TEST_F(Recorder, EndsAnEndlessLoopThatLogsNothing) {
  expect_refusal(6, 1, "more than 1.5 s", {.kept_events = 0});
}

TEST_F(Recorder, LogsOnlyTheKeptBlocks) {
  for (auto order : {engine::Schedule::Order::in_order, engine::Schedule::Order::random}) {
    engine::Options options = {.schedule = {order, 5}, .kept_events = 30'000};
    const engine::Recording cpu = find_case("brent_kung").run(options);
    options.card = must(card());
    const engine::Recording real = find_case("brent_kung").run(options);
    ASSERT_EQ(real.why_not_on_card, "");
    EXPECT_FALSE(real.trace.whole());
    EXPECT_EQ(thread_differences(cpu.trace, real.trace) + memory_differences(cpu, real), "");
  }
}

TEST_F(Recorder, LogsWhatEachAtomicSawAndLeft) {
  run = must(launch(contention(), covering(1000, 100), {zeros("next", 1), zeros("taken", 1000)},
                    on_card(), "tickets"));
  const trace::Launch& launch = run.trace.launches[0];
  const std::vector<int64_t> taken = integers(run, "taken");
  std::set<uint64_t> seen;
  for (const trace::Warp& warp : launch.warps) {
    for (uint32_t e = 0; e < warp.events.size(); ++e) {
      const ptx::Instruction& in = launch.instruction(warp.events[e]);
      for (int lane : EachLane{in.is_atomic() ? warp.events[e].done : 0}) {
        const uint64_t old = warp.value(e, 0, lane);
        EXPECT_EQ(old, taken[warp.block * 100 + warp.number * warp_size + lane]);
        EXPECT_EQ(warp.value(e, trace::stored_slot(in), lane), old + 1);
        seen.insert(old);
      }
    }
  }
  EXPECT_EQ(seen.size(), 1000);
}

TEST_F(Recorder, OrdersTheStoresUnderALock) {
  run = must(launch(contention(), covering(96, 48), {zeros("lock", 1), zeros("total", 1)},
                    on_card(), "locked"));
  const trace::Launch& launch = run.trace.launches[0];
  std::map<uint32_t, uint64_t> stored;  // by sequence
  for (const trace::Warp& warp : launch.warps) {
    for (uint32_t e = 0; e < warp.events.size(); ++e) {
      const trace::Event& event = warp.events[e];
      const ptx::Instruction& in = launch.instruction(event);
      if (in.op != ptx::Op::st) continue;
      stored[event.sequence] = warp.value(e, trace::stored_slot(in), first_lane(event.done));
    }
  }
  ASSERT_EQ(stored.size(), 96);
  for (uint64_t total = 0; const auto& [sequence, value] : stored) EXPECT_EQ(value, ++total);
}

TEST_F(Recorder, ServesSeveralThreads) {
  const engine::Recording cpu = find_case("bfs").run();
  std::vector<std::future<engine::Recording>> runs(4);
  for (auto& other : runs) other = std::async([] { return find_case("bfs").run(on_card()); });
  for (auto& other : runs) EXPECT_EQ(thread_differences(cpu.trace, other.get().trace), "");
}

TEST_F(Recorder, RecordsAMillionThreads) {
  constexpr uint64_t count = 1 << 20;
  const Array ones{"in", Type::s32, std::vector<uint64_t>(count, 1)};
  const auto seconds = [&](const engine::Options& options) {
    const auto start = std::chrono::steady_clock::now();
    run = must(launch(find_case("butterfly").source(), covering(count, 256),
                      {ones, zeros("out", count / 256), count}, options));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const double real = seconds(on_card());
  const engine::Recording on_the_card = std::move(run);
  const double cpu = seconds({});
  EXPECT_THAT(integers(on_the_card, "out"), testing::Each(256));
  EXPECT_EQ(thread_differences(run.trace, on_the_card.trace), "");
  std::cout << say("CPU {:.2f} s; card {:.2f} s\n", cpu, real);
}

// The first run pays for the driver's compiler. A new block size must then feel instant.
TEST_F(Recorder, RunsALessonAgainWithin100Milliseconds) {
  for (const char* name : {"brent_kung", "blelloch", "butterfly", "bfs", "black_scholes"}) {
    size_t launches = 0;
    const auto milliseconds = [&](const engine::Options& options) {
      const auto start = std::chrono::steady_clock::now();
      launches = find_case(name).run(options).trace.launches.size();
      return (std::chrono::steady_clock::now() - start) /
             std::chrono::duration<double, std::milli>(1);
    };
    milliseconds({});
    const double cpu = milliseconds({});
    const double first = milliseconds(on_card());
    const double again = std::min(milliseconds(on_card()), milliseconds(on_card()));
    std::cout << say("{}: {} launches; CPU {:.1f} ms; card {:.1f} ms at first, then {:.1f} ms\n",
                     name, launches, cpu, first, again);
    EXPECT_LT(again, 100);
  }
}

}  // namespace
}  // namespace warpwalk::test
