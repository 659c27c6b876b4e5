// Divergence, activity and flow, against the textbook's exercises.
#include <gtest/gtest.h>

#include "analysis/activity.hpp"
#include "analysis/divergence.hpp"
#include "analysis/flow.hpp"
#include "support/kernel.hpp"

namespace warpwalk::analysis {
namespace {

// Each test runs on the optimised build, and on the one as written.
class Warps : public testing::TestWithParam<bool> {
 protected:
  // `body` starts on line 2.
  const trace::Launch& run(const std::string& body, uint64_t blocks, uint64_t threads, uint64_t n) {
    const Path file =
        test::write("k.cu", "__global__ void k(int* a, int* b, int n) {\n" + body + "\n}");
    recording = test::must(test::launch(file, {.grid = {blocks, 1, 1}, .block = {threads, 1, 1}},
                                        {test::zeros("a", 2048), test::zeros("b", 2048), n}, {}, {},
                                        {.debug = GetParam()}));
    return recording.trace.launches[0];
  }

  engine::Recording recording;
};
INSTANTIATE_TEST_SUITE_P(Builds, Warps, testing::Bool(), [](const auto& build) {
  return build.param ? "as_written" : "optimised";
});

const std::string vector_add =
    "int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "if (i < n)\n"
    "  b[i] += a[i];";

TEST_P(Warps, OneOf64DivergesInVectorAdd) {
  const auto lines = find_rounds(run(vector_add, 4, 512, 2000));
  for (const int line : {3, 4}) {
    ASSERT_EQ(lines.at(line).rounds.size(), 1) << line;
    const Round& round = lines.at(line).rounds[0];
    EXPECT_EQ(round.diverging, 1);
    EXPECT_EQ(round.active, 63);
    EXPECT_EQ(round.working, 2000);
    EXPECT_EQ(round.visit_of(62)->working, lowest_lanes(16));
  }
  EXPECT_EQ(lines.at(3).rounds[0].visits.size(), 64);
  EXPECT_FALSE(lines.at(2).diverges);
  EXPECT_EQ(find_activity({recording.trace, {}}, 0).split_warps, 1);
}

TEST_P(Warps, SixteenDivergeInTheFifthRoundOfTwoPerThread) {
  // The optimiser unrolls the loop with a constant end, and keeps the other.
  for (const std::string end : {"blockDim.x", "512"}) {
    const auto lines =
        find_rounds(run("unsigned t = threadIdx.x;\n"
                        "for (unsigned stride = 1; stride <= " +
                            end +
                            "; stride *= 2) {\n"
                            "  if (t % stride == 0)\n"
                            "    a[2 * t] += a[2 * t + stride];\n"
                            "  __syncthreads();\n"
                            "}",
                        1, 512, 0));
    std::vector<uint32_t> diverging;
    for (const Round& round : lines.at(5).rounds) diverging.push_back(round.diverging);
    EXPECT_EQ(diverging, (std::vector<uint32_t>{0, 16, 16, 16, 16, 16, 8, 4, 2, 1})) << end;
    EXPECT_EQ(lines.at(5).rounds[4].working, 32);
    EXPECT_EQ(lines.at(6).rounds.size(), 10);
    if (end == "512" && !GetParam()) continue;  // t % 1 is no test at all
    EXPECT_EQ(lines.at(4).rounds[4].diverging, 16);
    EXPECT_EQ(lines.at(4).rounds[6].active, 8);
  }
}

TEST_P(Warps, ABranchByWarpSplitsNone) {
  const auto lines = find_rounds(run("if (threadIdx.x / 32 == 1) a[threadIdx.x] = 1;", 1, 96, 0));
  EXPECT_EQ(lines.at(2).rounds[0].active, 1);
  EXPECT_EQ(lines.at(2).rounds[0].diverging, 0);
}

TEST_P(Warps, AShortIfDivergesOnlyAsWritten) {
  const auto lines =
      find_rounds(run("int t = threadIdx.x, v = a[t], w = b[t];\n"
                      "if (t < n) v = w;\n"
                      "a[t] = v + w;",
                      1, 32, 5));
  EXPECT_EQ(lines.at(3).diverges, GetParam());
  EXPECT_EQ(lines.at(3).selects, !GetParam());
}

TEST_P(Warps, ABlockOf48LeavesAQuarterOfTheSlotsEmpty) {
  const auto lines = find_rounds(run(vector_add, 2, 48, 96));
  EXPECT_FALSE(lines.at(4).diverges);
  const Activity activity = find_activity({recording.trace, {}}, 0);
  EXPECT_EQ(activity.total.empty * 4, activity.total.all());
  EXPECT_EQ(activity.total.masked, 0);
  EXPECT_EQ(activity.by_warp[1].working, activity.by_warp[1].empty);
}

TEST_P(Warps, AnIdleWarpWaitsAtTheBarrierForItsBlock) {
  const trace::Launch& launch =
      run("if (threadIdx.x < n) a[threadIdx.x] = 1;\n"
          "__syncthreads();\n"
          "b[threadIdx.x] = a[0];",
          1, 64, 3);
  const trace::Timeline timeline(recording.trace, {});
  const trace::Span busy = timeline.phases[0].spans[0];
  EXPECT_LT(timeline.phases[0].spans[1].end, busy.end);
  EXPECT_EQ(rest_of(timeline, 0, 1).kind, Rest::Kind::waits);
  EXPECT_EQ(rest_of(timeline, 0, 1).until, busy.end);
  EXPECT_EQ(rest_of(timeline, 1, 1).kind, Rest::Kind::finished);

  uint32_t reached = 0;
  LaneMask storing = 0;
  for (const Stretch& stretch : stretches_of(launch, busy, 1)) {
    EXPECT_EQ(std::exchange(reached, stretch.end), stretch.begin);
    if (stretch.kind == Stretch::Kind::store) storing |= stretch.lanes;
  }
  EXPECT_EQ(reached, busy.end);
  EXPECT_EQ(storing, 0b111);
}

TEST_P(Warps, AsManyLanesLeaveEachBlockAsEnterIt) {
  const trace::Launch& launch =
      run("int t = threadIdx.x;\n"
          "#pragma unroll 1\n"
          "for (int i = 0; i < t % 4; ++i)\n"
          "  if (t < n) atomicAdd(a + i, 1);",
          1, 48, 20);
  const Flow flow = find_flow(launch);
  std::vector<uint64_t> entered(flow.blocks.size());
  entered[0] = 48;
  for (size_t i = 0; i < flow.blocks.size(); ++i) {
    if (flow.blocks[i].falls) entered[i + 1] += flow.blocks[i].fallen;
    if (flow.blocks[i].jumps_to) entered[*flow.blocks[i].jumps_to] += flow.blocks[i].jumped;
  }
  uint64_t ended = 0;
  for (size_t i = 0; i < flow.blocks.size(); ++i) {
    const BasicBlock& block = flow.blocks[i];
    if (block.falls || block.jumps_to) {
      EXPECT_EQ(block.fallen + block.jumped, entered[i]) << i;
    } else {
      ended += entered[i];
    }
  }
  EXPECT_EQ(ended, 48);
  EXPECT_GT(flow.blocks.size(), 3);
}

TEST_P(Warps, EdgesKnowTheirLanes) {
  const trace::Launch& launch = run(vector_add, 1, 32, 20);
  const Flow flow = find_flow(launch);
  const auto passage = last_passages(flow, launch, 0, launch.warps[0].events.size())[0];
  EXPECT_EQ(passage->fell, lowest_lanes(20));
  EXPECT_EQ(passage->jumped, ~lowest_lanes(20));
  EXPECT_EQ(flow.blocks[0].splits, 1);
  EXPECT_FALSE(last_passages(flow, launch, 0, passage->event)[0]);
}

}  // namespace
}  // namespace warpwalk::analysis
