// The Memory view, in the real window.
#include <gmock/gmock.h>

#include "support/kernel.hpp"
#include "support/window.hpp"

namespace warpwalk::test {
namespace {

using State = Window::State;
using testing::HasSubstr;

std::string caption(const State& state) { return state["caption"]; }

TEST(MemoryView, OffersAStepsAccessesAndPlaysAConflict) {
  const Display display;
  const Window window(display,
                      {"open", "scan", "--engine", "cpu", "--set", "n=128", "--set", "block=64"});
  window.settle();
  State state = window.click("lens:memory");
  EXPECT_EQ(state["accesses"], 4);
  EXPECT_THAT(caption(state), HasSubstr("4 sectors, and uses 128 of 128 bytes"));
  EXPECT_THAT(caption(window.click("access:1")), HasSubstr("1 wavefront: no bank conflict"));

  window.xdotool({"key", "Right", "key", "Right"});
  window.wait([](const State& now) { return now["cost"] == 4 && now["played"] < 3; });
  state = window.settle();
  EXPECT_EQ(state["played"], 4);
  EXPECT_THAT(caption(state), HasSubstr("a 4-way bank conflict"));
  EXPECT_EQ(window.click("access-lane:5")["thread"], 5);
}

}  // namespace
}  // namespace warpwalk::test
