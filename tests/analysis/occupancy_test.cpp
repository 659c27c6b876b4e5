#include "analysis/occupancy.hpp"

#include <cuda_occupancy.h>
#include <gtest/gtest.h>

#include "analysis/occupancy_words.hpp"
#include "support/kernel.hpp"

namespace warpwalk::test {
namespace {

using analysis::Demand;
using analysis::Occupancy;
using analysis::Sm;

cudaOccResult ask_toolkit(const Sm& sm, const Demand& demand) {
  cudaOccDeviceProp card;
  card.computeMajor = sm.architecture / 10;
  card.computeMinor = sm.architecture % 10;
  card.maxThreadsPerBlock = 1024;
  card.maxThreadsPerMultiprocessor = static_cast<int>(sm.threads);
  card.regsPerBlock = card.regsPerMultiprocessor = static_cast<int>(sm.registers);
  card.warpSize = 32;
  card.sharedMemPerBlock = size_t{48} * 1024;
  card.sharedMemPerMultiprocessor = sm.shared_bytes;
  card.sharedMemPerBlockOptin = sm.shared_bytes - sm.shared_reserved;
  card.reservedSharedMemPerBlock = sm.shared_reserved;
  card.numSms = 1;
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = 1024;
  kernel.numRegs = static_cast<int>(demand.registers);
  kernel.numBlockBarriers = static_cast<int>(demand.barriers);
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = card.sharedMemPerBlockOptin;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  EXPECT_EQ(
      cudaOccMaxActiveBlocksPerMultiprocessor(
          &result, &card, &kernel, &state, static_cast<int>(demand.threads), demand.shared_bytes),
      CUDA_OCC_SUCCESS);
  return result;
}

void expect_as_toolkit(const Sm& sm, const Demand& demand) {
  const Occupancy ours = analysis::occupancy(sm, demand);
  const cudaOccResult theirs = ask_toolkit(sm, demand);
  const auto blocks = [&](size_t limit) { return ours.limits[limit].blocks.value_or(INT_MAX); };
  const std::array<uint64_t, 7> shown = {ours.blocks,         blocks(0), blocks(1),
                                         blocks(2),           blocks(3), ours.limits[1].taken,
                                         ours.limits[2].taken};
  const bool barriers = (theirs.blockLimitBarriers < theirs.blockLimitBlocks) &&
                        sm.architecture >= 90 && demand.barriers > 0;
  const std::array<int, 7> wanted = {theirs.activeBlocksPerMultiprocessor,
                                     theirs.blockLimitWarps,
                                     theirs.blockLimitRegs,
                                     theirs.blockLimitSharedMem,
                                     barriers ? theirs.blockLimitBarriers : theirs.blockLimitBlocks,
                                     theirs.allocatedRegistersPerBlock,
                                     static_cast<int>(theirs.allocatedSharedMemPerBlock)};
  for (size_t i = 0; i < shown.size(); ++i) {
    ASSERT_EQ(shown[i], wanted[i])
        << "figure " << i << " on sm_" << sm.architecture << " for " << demand.threads
        << " threads, " << demand.registers << " registers, " << demand.shared_bytes << " bytes";
  }
}

TEST(Occupancy, EveryLimitEqualsTheToolkitsCalculator) {
  for (const Sm& sm : analysis::known_sms()) {
    for (uint64_t threads = 1; threads <= 1024 && !HasFailure(); threads += threads % 32 ? 31 : 1) {
      for (uint64_t registers = 0; registers <= 255; ++registers)
        expect_as_toolkit(sm, {threads, registers, registers * threads, registers % 17});
    }
    for (uint64_t bytes = 0; bytes < sm.shared_bytes + 2000 && !HasFailure(); bytes += 127)
      expect_as_toolkit(sm, {64, 32, bytes, 1});
  }
}

TEST(Occupancy, RoundingCostsTheTextbooksKernelABlock) {
  const Occupancy on_paper = analysis::occupancy({.rounding = false}, {256, 34});
  EXPECT_EQ(on_paper.share, 0.875);
  EXPECT_EQ(on_paper.limits[1].arithmetic,
            "34 a thread × 256 = 8,704 a block;   65,536 ÷ 8,704 = 7.5 → 7");
  const Occupancy on_card = analysis::occupancy({}, {256, 34});
  EXPECT_EQ(on_card.share, 0.75);
  EXPECT_EQ(on_card.limit, "registers");
  EXPECT_EQ(on_card.limits[1].arithmetic,
            "34 → 40 a thread, 1,280 a warp;   16,384 ÷ 1,280 = 12.8 → 12 warps a quarter;   "
            "48 ÷ 8 = 6");
}

TEST(Occupancy, NamesWhatBinds) {
  const Sm turing = must(analysis::find_sm(75));
  EXPECT_EQ(analysis::occupancy(turing, {8, 16}).limit, "block slots");
  EXPECT_EQ(analysis::occupancy(turing, {48, 16}).limit, "threads and block slots");
  EXPECT_EQ(analysis::occupancy(turing, {64, 64}).limit, "threads, registers and block slots");
  EXPECT_EQ(analysis::occupancy(turing, {64, 16, 20000}).limit, "shared memory");
  EXPECT_EQ(analysis::occupancy(turing, {1024, 65}).share, 0);
  EXPECT_EQ(analysis::occupancy(must(analysis::find_sm(90)), {32, 16, 0, 4}).limit, "barriers");
  EXPECT_FALSE(analysis::find_sm(70));
}

TEST(Occupancy, SaysWhatWouldRaiseIt) {
  const auto detail = [](const Demand& demand) {
    return analysis::occupancy_detail(analysis::occupancy({}, demand));
  };
  EXPECT_EQ(analysis::occupancy_headline(analysis::occupancy({.rounding = false}, {256, 34})),
            "7 blocks fit on one SM: 87.5% occupancy, limited by registers.");
  EXPECT_EQ(detail({256, 34}),
            "6 × 8 warps = 48 of 64 warp slots. With 32 registers a thread it would be 100%.");
  EXPECT_TRUE(detail({256, 16, 30000}).ends_with("24,576 bytes of shared memory it would be 50%."));
  EXPECT_TRUE(detail({32, 16}).ends_with("Blocks of 64 would reach 100%."));
  EXPECT_TRUE(detail({48, 16}).ends_with("so 75% of the SM's lanes have a thread."));
  EXPECT_EQ(detail({1024, 65}),
            "The launch would fail. With 64 registers a thread it would be 50%.");
}

}  // namespace
}  // namespace warpwalk::test
