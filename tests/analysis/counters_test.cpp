// The counters: against Nsight Compute's figures for single accesses, and against hand counts.
#include "analysis/counters.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/gpu/card.hpp"
#include "support/kernel.hpp"

namespace warpwalk::test {
namespace {

using enum analysis::Counter;
using analysis::Counters;

void check_accesses(const engine::Options& options) {
  const std::string moved = environment("WARPWALK_TEST_FOLDER");
  const Path folder = Path(moved.empty() ? TEST_FOLDER : moved) / "analysis/cases";
  const std::string rows = must(read_text(folder / "access.jsonl"));
  int checked = 0;
  for (const std::string_view line : split(trim(rows), '\n')) {
    SCOPED_TRACE(line);
    const auto row = nlohmann::json::parse(line);
    const std::string kernel = say("{}_{}_{}", row["space"].get<std::string>(),
                                   row["op"].get<std::string>(), row["bytes"].get<int>());
    const Counters counters =
        must(launch(folder / "access.ptx", {.block = {32, 1, 1}},
                    {ints("offsets", row["offsets"]), zeros("data", 8192)}, options, kernel))
            .counters;
    const bool load = row["op"] == "load";
    if (row["space"] == "shared") {
      EXPECT_EQ(counters[load ? shared_load_wavefronts : shared_store_wavefronts],
                row["wavefronts"].get<uint64_t>());
      EXPECT_EQ(counters[bank_conflicts], row["conflicts"].get<uint64_t>());
    } else {
      const uint64_t of_offsets = 4;
      EXPECT_EQ(load ? counters[global_load_sectors] - of_offsets : counters[global_store_sectors],
                row["sectors"].get<uint64_t>());
    }
    ++checked;
  }
  EXPECT_EQ(checked, 303);
}

TEST(Counters, EqualTheProfilersOnTheCpu) { check_accesses({}); }

TEST(Counters, EqualTheProfilersOnACard) {
  const auto card = engine::gpu::Card::open();
  if (!card) GTEST_SKIP() << card.error().text();
  check_accesses({.card = *card, .insist_on_card = true});
}

constexpr const char* kernels = R"(__constant__ int bias[1];
__global__ void mixed(const float* in, float* out, int* hits) {
  __shared__ float s[128];
  int t = threadIdx.x;
  s[2 * t] = in[blockIdx.x * 64 + t];
  __syncthreads();
  if (t < 8) atomicAdd(hits, bias[0]);
  if (t < 32) return;
  out[t] = fmaf(s[0], 3.0f, 1.0f);
}
struct Row { int first, count; };
__device__ __noinline__ int twice(const Row* row) { return row->count + row->count; }
__global__ void gather(const Row* rows, const int* values, int* out) {
  Row row = rows[threadIdx.x];
  int sum = 0;
#pragma unroll 1
  for (int e = row.first; e < row.first + row.count; ++e) sum += values[e + 1];
  out[threadIdx.x] = sum;
  out[2 + threadIdx.x] = twice(&row);
})";

engine::Recording run_mixed(const engine::Options& options = {}) {
  return must(launch(write("k.cu", kernels), {.grid = {3, 1, 1}, .block = {64, 1, 1}},
                     {zeros("in", 192, Type::f32), zeros("out", 64, Type::f32), zeros("hits", 1)},
                     options, "mixed"));
}

TEST(Counters, EqualACountByHand) {
  const Counters counters = run_mixed().counters;
  const std::pair<analysis::Counter, uint64_t> for_each_block[] = {{barriers, 1},
                                                                   {divergent_branches, 1},
                                                                   {shared_load_wavefronts, 1},
                                                                   {shared_store_wavefronts, 4},
                                                                   {bank_conflicts, 2},
                                                                   {global_load_sectors, 8},
                                                                   {global_store_sectors, 4},
                                                                   {global_load_bytes, 256},
                                                                   {global_store_bytes, 128},
                                                                   {atomics, 8},
                                                                   {data_operations, 64}};
  for (const auto& [counter, count] : for_each_block) {
    EXPECT_EQ(counters[counter], 3 * count)
        << analysis::all_counters()[static_cast<size_t>(counter)].name;
  }
  EXPECT_EQ(counters[launches], 1);
  EXPECT_LT(counters[thread_instructions], 32 * counters[warp_instructions]);
  EXPECT_GT(counters[thread_instructions], 24 * counters[warp_instructions]);
}

TEST(Counters, CoverBlocksThatWereNotKept) {
  const engine::Recording cut = run_mixed({.kept_events = 10});
  ASSERT_FALSE(cut.trace.whole());
  EXPECT_EQ(cut.counters, run_mixed().counters);
}

TEST(Counters, AreSplitByPhaseLineAndInstruction) {
  const engine::Recording recording = run_mixed();
  const analysis::Counts counts = analysis::count(trace::Timeline(recording.trace, {}));
  EXPECT_EQ(counts.total, recording.counters);
  ASSERT_EQ(counts.by_phase.size(), 2);
  EXPECT_EQ(counts.by_phase[0][bank_conflicts], 6);
  EXPECT_EQ(counts.by_phase[1][atomics], 24);
  EXPECT_EQ(counts.by_line.at(5)[bank_conflicts], 6);
  EXPECT_EQ(counts.by_line.at(6)[barriers], 3);
  Counters sum;
  sum[launches] = 1;
  for (const Counters& counters : counts.by_instruction.begin()->second) sum += counters;
  EXPECT_EQ(sum, counts.total);
}

TEST(Counters, LeaveAddressAndLoopArithmeticOutInDebugBuildsToo) {
  for (const bool debug : {false, true}) {
    const Counters counters =
        must(launch(write("k.cu", kernels), {.block = {2, 1, 1}},
                    {ints("rows", {0, 3, 3, 2}), zeros("values", 8), zeros("out", 4)}, {}, "gather",
                    {.debug = debug}))
            .counters;
    EXPECT_EQ(counters[data_operations], 5 + 2) << debug;
    EXPECT_EQ(counters[global_load_bytes], 4 * (4 + 5)) << debug;
    EXPECT_EQ(counters[global_store_bytes], 16) << debug;
  }
}

}  // namespace
}  // namespace warpwalk::test
