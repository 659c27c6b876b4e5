// The Warps and Inspect lenses in the real window.
#include <gmock/gmock.h>

#include "support/window.hpp"

namespace warpwalk::test {
namespace {

using State = Window::State;
using testing::HasSubstr;

std::string text(const State& state, const char* key) { return state[key]; }

TEST(WarpsLens, SaysWhatABlockOf48Costs) {
  const Display display;
  const Window window(display, {"open", "black-scholes", "--set", "block=48"});
  window.settle();
  EXPECT_THAT(text(window.click("lens:warps"), "caption"),
              HasSubstr("A block of 48 takes 2 warps, with 16 lanes empty"));
  EXPECT_THAT(text(window.press("bracketright"), "caption"),
              HasSubstr("A block of 64 fills 2 warps"));
}

TEST(WarpsLens, GoesWhereItIsClickedAndSwitchesTheBuild) {
  const Display display;
  const Window window(display, {"open", "scan"});
  window.settle();
  window.click("lens:warps");
  const State there = window.click("warps:chart", 0.6, 0.1);
  EXPECT_GT(there["step"], 0);
  EXPECT_THAT(text(window.click("warps:flow"), "caption"), HasSubstr("Warp 0"));

  window.click("warps:rounds");
  window.click("warps:line:15");
  for (const char* build : {"warps:as-written", "warps:optimised"}) {
    EXPECT_EQ(window.click(build)["as_written"], std::string_view(build).ends_with("written"));
    const State second = window.click("warps:round:2");
    EXPECT_EQ(second["caption"], "Line 15, round 2. The warp diverges.");
    EXPECT_THAT(text(second, "detail"), HasSubstr("4 of 32 lanes"));
    EXPECT_EQ(second["step"], there["step"]);
  }
}

TEST(InspectLens, RunsToACellsNextWriteAndBack) {
  const Display display;
  const Window window(display,
                      {"open", "scan", "--set", "input=3,1,7,0,4,1,6,3", "--set", "block=4"});
  window.settle();
  const State start = window.click("lens:inspect");
  EXPECT_EQ(start["values"], State({"3", "1", "7", "0", "4", "1", "6", "3"}));
  EXPECT_EQ(window.click("inspect:cell:3")["caption"], "s[3] holds 0.");
  EXPECT_EQ(window.click("inspect:next-write")["caption"], "s[3] holds 7.");
  const State later = window.click("inspect:next-write");
  EXPECT_EQ(later["caption"], "s[3] holds 11.");
  EXPECT_EQ(later["changed"], State({3, 7}));
  EXPECT_EQ(window.click("inspect:Hex")["values"][3], "0x0000000b");
  window.click("inspect:Integer");
  EXPECT_EQ(window.press("Home")["values"], start["values"]);

  window.click("inspect:Registers");
  const State lanes = window.press("Right");
  EXPECT_EQ(lanes["values"].size(), 32);
  EXPECT_EQ(lanes["changed"], State({0, 1, 2, 3}));
  EXPECT_EQ(lanes["values"][3], "9");
}

}  // namespace
}  // namespace warpwalk::test
