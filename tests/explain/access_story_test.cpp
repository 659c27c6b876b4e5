// What the Memory view says of an access.
#include "explain/access_story.hpp"

#include <gmock/gmock.h>

#include "support/kernel.hpp"

namespace warpwalk::test {
namespace {

using analysis::Fetcher;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* source = R"(__global__ void k(const int* in, const int* order, int* out) {
  __shared__ int s[256];
  int t = threadIdx.x;
  s[4 * t] = in[t];
  __syncthreads();
  int first = s[4];
  int picked = in[order[t]];
  out[2 * t] = first + picked;
})";

class Accesses : public testing::Test {
 protected:
  // Lanes 0 to 3 pick a sector of their own warp, one of the other warp, and two that nobody reads.
  static std::vector<int32_t> order() {
    std::vector<int32_t> order(64);
    for (int t = 0; t < 64; ++t)
      order[t] = std::array{t / 32 * 32, 32 - t / 32 * 32, 64, 72}[t % 4];
    return order;
  }

  [[nodiscard]] analysis::AccessList list(uint32_t warp) const {
    const auto end = static_cast<uint32_t>(recording.trace.launches[0].warps[warp].events.size());
    return analysis::list_accesses(recording.trace, 0, {warp, 0, end});
  }

  [[nodiscard]] explain::AccessStory story(uint32_t warp, size_t nth) const {
    const trace::Act act{0, warp, list(warp).events.at(nth)};
    return explain::tell_access(timeline, *analysis::map_access(recording.trace, act), 0);
  }

  [[nodiscard]] std::vector<Fetcher> fetchers(uint32_t warp, size_t nth) const {
    std::vector<Fetcher> found;
    for (const explain::UnitWords& unit : story(warp, nth).units) found.push_back(unit.before);
    return found;
  }

  const engine::Recording recording =
      must(launch(write("k.cu", source), {.grid = {2, 1, 1}, .block = {64, 1, 1}},
                  {zeros("in", 80), ints("order", order()), zeros("out", 128)}));
  const trace::Timeline timeline{recording.trace, {}};
};

TEST_F(Accesses, AreListedWithTheMostWastefulMarked) {
  EXPECT_EQ(list(0).events.size(), 6);
  EXPECT_EQ(list(0).costliest, 5);
  const uint32_t after_store = list(0).events[1] + 1;
  EXPECT_THAT(analysis::list_accesses(recording.trace, 0, {0, after_store, after_store}).events,
              ElementsAre(after_store - 1));
}

TEST_F(Accesses, InGlobalMemorySayHowManyBytesTheyUse) {
  EXPECT_THAT(story(0, 0).headline, HasSubstr("4 sectors, and uses 128 of 128 bytes"));
  EXPECT_THAT(story(0, 0).detail, HasSubstr("coalesced"));
  EXPECT_THAT(story(0, 5).headline, HasSubstr("8 sectors, and uses 128 of 256 bytes"));
  EXPECT_THAT(story(0, 5).detail, HasSubstr("8 bytes apart; side by side, 4 sectors would do"));
}

TEST_F(Accesses, InSharedMemoryTellAConflictFromABroadcast) {
  EXPECT_THAT(story(0, 1).headline, HasSubstr("4 wavefronts, not 1: a 4-way bank conflict"));
  EXPECT_THAT(story(0, 1).detail, HasSubstr("s[0], s[32] and 2 more lie in bank 0"));
  EXPECT_EQ(story(0, 1).map.service.wavefront_of[17], 2);
  EXPECT_THAT(story(0, 2).headline, HasSubstr("1 wavefront: a broadcast"));
}

TEST_F(Accesses, SayWhereTheirAddressesComeFrom) {
  EXPECT_THAT(story(0, 0).origin, HasSubstr("follows from the thread index"));
  EXPECT_THAT(story(0, 4).origin, HasSubstr("follows from loaded data: order[0]"));
}

TEST_F(Accesses, SayWhoFetchedEachSectorBefore) {
  using enum Fetcher;
  EXPECT_THAT(fetchers(0, 4), ElementsAre(this_warp, this_block, nobody, nobody));
  EXPECT_THAT(fetchers(2, 4), ElementsAre(this_warp, this_block, another_block, another_block));
}

}  // namespace
}  // namespace warpwalk::test
