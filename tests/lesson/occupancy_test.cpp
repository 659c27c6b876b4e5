#include "lesson/occupancy.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>

#include "compile/assemble.hpp"
#include "engine/gpu/context.hpp"
#include "support/lessons.hpp"

namespace warpwalk::test {
namespace {

TEST(OccupancyOf, TakesTheBlockAndItsSharedMemoryFromTheLaunch) {
  const Topic scan{"scan", "brent-kung"};
  const lesson::Outcome outcome = must(lesson::record(request_for(scan, sized(scan, 256, 128))));
  const analysis::Occupancy fit = must(lesson::occupancy_of(outcome, 0, 0));
  EXPECT_EQ(fit.sm.architecture, 75);
  EXPECT_EQ(fit.demand.threads, 128);
  EXPECT_EQ(fit.demand.shared_bytes, 256 * sizeof(int));
  EXPECT_EQ(fit.blocks, 8);
  EXPECT_EQ(fit.limit, "threads");
  EXPECT_EQ(must(lesson::occupancy_of(outcome, 0, 86)).blocks, 12);
  EXPECT_FALSE(lesson::occupancy_of(outcome, 0, 70));
  EXPECT_FALSE(lesson::occupancy_of(outcome, 99, 75));
}

TEST(OccupancyOf, EveryKnownArchitectureAssembles) {
  const lesson::Outcome outcome = must(lesson::record(request_for({"reduce", "butterfly"})));
  for (const analysis::Sm& sm : analysis::known_sms())
    EXPECT_GT(must(lesson::occupancy_of(outcome, 0, sm.architecture)).demand.registers, 0);
}

// Kernels that are short of registers, of shared memory and of barriers.
std::shared_ptr<const compile::Unit> greedy_kernels() {
  return must(compile::load(write("k.cu", R"(
    template <int N> __device__ void keep(volatile int* a) {
      int kept[N];
      _Pragma("unroll") for (int i = 0; i < N; ++i) kept[i] = a[i + threadIdx.x];
      _Pragma("unroll") for (int i = 0; i < N; ++i) a[i + threadIdx.x] = kept[N - 1 - i];
    }
    __global__ void some(int* a) { keep<30>(a); }
    __global__ void many(int* a) { keep<75>(a); }
    __global__ void most(int* a) { keep<200>(a); }
    __global__ void tile(int* a) {
      __shared__ int s[2501];
      s[threadIdx.x] = *a;
      __syncthreads();
      *a = s[*a];
    }
    __global__ void named() { asm("bar.sync 0; bar.sync 1; bar.sync 2; bar.sync 3;"); })")));
}

TEST(OccupancyOf, EqualsTheDriversAnswer) {
  const auto card = engine::gpu::Card::open();
  if (!card) GTEST_SKIP() << card.error().text();
  const analysis::Sm sm = must(analysis::find_sm((*card)->architecture));
  const std::unique_ptr<void, int (*)(void*)> library(dlopen("libcuda.so.1", RTLD_NOW), dlclose);
  auto* const ask = reinterpret_cast<decltype(&cuOccupancyMaxActiveBlocksPerMultiprocessor)>(
      dlsym(library.get(), "cuOccupancyMaxActiveBlocksPerMultiprocessor"));
  ASSERT_NE(ask, nullptr);

  std::set units = {greedy_kernels()};
  for (const Topic& topic : every_variant())
    units.insert(must(lesson::record(request_for(topic))).unit);
  int compared = 0;
  for (const auto& unit : units) {
    const auto module = must((*card)->context->modules.load(unit->ptx));
    for (const compile::Kernel& kernel : unit->kernels) {
      const compile::Usage usage = must(compile::assemble(*unit, kernel.symbol, sm.architecture));
      CUfunction function = must(module->kernel(kernel.symbol));
      for (int threads = 1; threads <= 1024; ++threads) {
        for (const uint64_t dynamic : {0, 1000, 7169, 30000}) {
          int blocks = -1;
          ASSERT_EQ(ask(&blocks, function, threads, dynamic), CUDA_SUCCESS);
          const analysis::Demand demand{static_cast<uint64_t>(threads), usage.registers,
                                        usage.shared_bytes + dynamic, usage.barriers};
          const uint64_t ours = analysis::occupancy(sm, demand).blocks;
          ++compared;
          EXPECT_EQ(ours, blocks) << kernel.name << ": " << threads << " threads, "
                                  << usage.registers << " registers, " << dynamic << " bytes";
          if (std::cmp_not_equal(ours, blocks)) threads = 1024;
        }
      }
    }
  }
  std::cout << "Compared " << compared << " launches on " << (*card)->name << '\n';
}

}  // namespace
}  // namespace warpwalk::test
