#include "analysis/contents.hpp"

#include <gtest/gtest.h>

#include "analysis/registers.hpp"
#include "support/kernel.hpp"

namespace warpwalk::analysis {
namespace {

using trace::Moment;

engine::Recording run(const std::string& body) {
  const Path file =
      test::write("k.cu", "__global__ void k(int* a) { int t = threadIdx.x;\n" + body + "\n}");
  return test::must(test::launch(file, {.block = {48, 1, 1}}, {test::zeros("a", 96)}));
}

TEST(Contents, RegistersAgreeWithTheirDefinitionsAtEveryEvent) {
  const engine::Recording recording = run("for (int i = 0; i < t % 3; ++i) a[t] += a[t + 48] + i;");
  const trace::Launch& launch = recording.trace.launches[0];
  for (uint32_t end = 1; end <= launch.warps[1].events.size(); ++end) {
    for (const Register& held : registers_at(launch, 1, end - 1, end)) {
      for (int lane = 0; lane < warp_size; ++lane) {
        const auto made = definition_of(recording.trace, {0, 1, end, lane}, held.number);
        ASSERT_EQ(has_lane(held.written, lane), made.has_value());
        ASSERT_EQ(has_lane(held.fresh, lane), made && made->act.event == end - 1);
        ASSERT_EQ(held.bits[lane], made ? recording.trace.value(made->act, made->slot) : 0);
      }
    }
  }
}

TEST(Contents, AWideStoreChangesEachCell) {
  const engine::Recording recording = run("if (t == 3) ((int2*)a)[t] = make_int2(1, 2);");
  const trace::Timeline timeline(recording.trace, {});
  EXPECT_EQ(written_between(timeline, Moment::before(0), Moment::after(0)),
            (std::vector<trace::Cell>{{0, 6}, {0, 7}}));
  EXPECT_TRUE(written_between(timeline, Moment::before(0), {0, 0, 1}).empty());
}

TEST(Contents, NextWritesVisitEachWarpOnceAndEnd) {
  const engine::Recording recording = run("atomicAdd(a, 1); __syncthreads(); if (t == 0) *a = 0;");
  const trace::Timeline timeline(recording.trace, {});
  std::vector<std::pair<uint32_t, uint32_t>> seen;
  Moment moment = Moment::before(0);
  while (const trace::Write* write = next_write(timeline, {0, 0}, moment)) {
    moment = {write->phase, write->piece.act.warp, write->piece.act.event + 1};
    seen.emplace_back(moment.phase, moment.warp);
    ASSERT_LT(seen.size(), 4);
  }
  EXPECT_EQ(seen, (decltype(seen){{0, 0}, {0, 1}, {1, 0}}));
}

TEST(Contents, BitsAreSpelledThreeWays) {
  EXPECT_EQ(spell(0xbfc00000, Type::b32, Notation::real), "-1.5");
  EXPECT_EQ(spell(0xbfc00000, Type::f32, Notation::hex), "0xbfc00000");
  EXPECT_EQ(spell(0xffffffff, Type::f32, Notation::integer), "-1");
  EXPECT_EQ(spell(0xffffffff, Type::u32, Notation::integer), "4294967295");
  EXPECT_EQ(spell(7, Type::u8, Notation::real), "7");
  EXPECT_EQ(spell(1, Type::pred, Notation::hex), "true");
}

}  // namespace
}  // namespace warpwalk::analysis
