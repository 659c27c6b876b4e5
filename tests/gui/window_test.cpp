// The real window, through keys and clicks.
#include "support/window.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "engine/gpu/card.hpp"
#include "support/kernel.hpp"

namespace warpwalk::test {
namespace {

using State = Window::State;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> written(const State& state) {
  std::vector<std::string> digits;
  for (const State& cell : state["written"]) digits.push_back(cell["digits"]);
  return digits;
}

std::string text(const State& state, const char* key) { return state[key]; }

struct Shot {
  std::string engine;
  std::vector<std::string> digits;
  std::string pixels;
};

// In any channel of any pixel.
int largest_difference(const Shot& a, const Shot& b) {
  int largest = a.pixels.size() == b.pixels.size() && !a.pixels.empty() ? 0 : 255;
  for (size_t i = 0; i < std::min(a.pixels.size(), b.pixels.size()); ++i) {
    largest = std::max(
        largest, std::abs(static_cast<uint8_t>(a.pixels[i]) - static_cast<uint8_t>(b.pixels[i])));
  }
  return largest;
}

class InWindow : public testing::Test {
 protected:
  Display display;
};

class EachLesson : public InWindow, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(Window, EachLesson,
                         testing::Values("scan", "reduce", "bfs", "black-scholes"),
                         [](const auto& run) { return run.param.substr(0, run.param.find('-')); });

TEST_P(EachLesson, OpensFromTheGalleryAndStepsThereAndBack) {
  const Window window(display, {});
  window.settle();
  ASSERT_EQ(window.click("lesson:" + GetParam())["lesson"], GetParam());
  window.click("view");
  window.click("view:Reduced");
  window.press("Escape");
  std::vector<State> seen = {window.look_away()};
  EXPECT_EQ(seen[0]["correct"], true);
  for (int step = 1; step < seen[0]["steps"]; ++step) {
    seen.push_back(window.press(step % 2 == 0 ? "Right" : "Page_Down"));
    ASSERT_EQ(seen[step]["step"], step);
    EXPECT_NE(seen[step]["picture"], seen[step - 1]["picture"]) << step;
  }
  for (size_t step = seen.size() - 1; step-- > 0;) {
    const State back = window.press(step % 2 == 0 ? "Left" : "Page_Up");
    for (const char* key : {"step", "picture", "caption", "detail"})
      EXPECT_EQ(back[key], seen[step][key]) << key;
  }

  window.click("next");
  const State before = window.click("next");
  EXPECT_EQ(before["step"], 2);
  const State dragged = window.drag("block", 0.3, 0.02);
  EXPECT_LT(dragged["params"]["block"], before["params"]["block"]);
  EXPECT_EQ(dragged["correct"], true);
  EXPECT_GT(dragged["step"], 0);
  EXPECT_NE(dragged["readouts"], before["readouts"]);
  EXPECT_EQ(window.click("lessons")["lesson"], nullptr);
}

// What CUDA writes into the GL buffer is all that the cells show.
TEST_P(EachLesson, InteropGivesTheHostsPictureAndNothingWithoutItsUpdate) {
  if (const auto card = engine::gpu::Card::open(); !card) GTEST_SKIP() << card.error().text();
  const auto walk = [&](const std::string& interop) {
    const Window window(display, {"open", GetParam(), "--engine", "gpu"},
                        {"WARPWALK_INTEROP=" + interop});
    std::vector<Shot> seen;
    for (State state = window.look_away(); seen.size() < 7; state = window.press("Right")) {
      seen.push_back({state["engine"], written(state), window.pixels()});
    }
    return seen;
  };
  const std::vector<Shot> live = walk("");
  const std::vector<Shot> host = walk("off");
  const std::vector<Shot> frozen = walk("frozen");
  EXPECT_THAT(live[0].engine, testing::EndsWith("GL interop"));
  EXPECT_THAT(host[0].engine, HasSubstr("through the host"));
  for (size_t step = 0; step < live.size(); ++step) {
    EXPECT_EQ(live[step].digits, host[step].digits) << step;
    EXPECT_EQ(largest_difference(live[step], host[step]), 0) << step;
    EXPECT_GT(largest_difference(live[step], frozen[step]), 64) << step;
    for (const std::string& digits : frozen[step].digits) EXPECT_EQ(std::stod(digits), 0);
  }
}

TEST_F(InWindow, AClickOnACellFindsItsWriter) {
  const Window window(display, {"open", "scan", "--step", "6"});
  const State start = window.settle();
  EXPECT_THAT(written(start), ElementsAre("16", "32", "43"));
  const State picked = window.click_box(start["written"][2]["box"]);
  EXPECT_EQ(picked["thread"], 2);
  EXPECT_THAT(text(picked, "detail"), HasSubstr("from s[13] = 6 and s[11] = 37"));
  EXPECT_THAT(text(window.click("lane:5"), "detail"), HasSubstr("Thread 5 has no total"));
  EXPECT_EQ(window.press("Escape")["thread"], 1);
}

TEST_F(InWindow, StepsByLineAndInstructionAndScrubs) {
  const Window window(display, {"open", "scan", "--step", "5"});
  window.click("grain:Instruction");
  const int first = window.press("Right")["event"];
  EXPECT_EQ(window.press("Right")["event"], first + 1);
  EXPECT_THAT(written(window.state()), testing::IsEmpty());
  EXPECT_GT(window.press("l Right Right Right Right")["event"], first + 5);
  EXPECT_THAT(written(window.press("p")), ElementsAre("16", "32", "43"));
  EXPECT_EQ(window.drag("timeline", 0.9, 0.27)["step"], 2);
  EXPECT_EQ(window.press("End")["step"], 8);
  EXPECT_EQ(window.press("Home")["step"], 0);
}

TEST_F(InWindow, PlaysToTheEndAndThenDrawsNothing) {
  const Window window(display, {"open", "scan", "--step", "6"});
  window.xdotool({"key", "space"});
  window.wait([](const State& now) { return now["moving"] == true; });
  const State end =
      window.wait([](const State& now) { return now["step"] == 8 && now["idle"] == true; });
  EXPECT_EQ(end["playing"], false);
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  EXPECT_EQ(window.state()["frames"], end["frames"]);
}

TEST_F(InWindow, TypedInputIsLiveAndBadInputLosesNothing) {
  const Window window(display, {"open", "scan", "--step", "8"});
  window.click("inputs");
  window.click("field:input");
  window.press("ctrl+a");
  EXPECT_THAT(written(window.type("5 -2 10")), ElementsAre("5", "3", "13"));
  const State refused = window.type(" x");
  EXPECT_THAT(text(refused, "error"), HasSubstr("'x'"));
  EXPECT_THAT(written(refused), ElementsAre("5", "3", "13"));
  EXPECT_THAT(written(window.press("BackSpace 1")), ElementsAre("5", "3", "13", "14"));
  window.press("Escape");
  EXPECT_THAT(written(window.click("variant:blelloch")), ElementsAre("0", "5", "3", "13"));
  EXPECT_EQ(window.press("bracketright")["params"]["block"], 16);
  EXPECT_EQ(window.press("bracketleft bracketleft")["params"]["block"], 4);
}

TEST_F(InWindow, ChangesTheGraphAndItsSource) {
  const Window window(display, {"open", "bfs"});
  EXPECT_THAT(text(window.drag("source", 0.1, 1), "caption"), HasSubstr("17 edges"));
  window.click("inputs");
  EXPECT_THAT(text(window.click("graph:star"), "caption"), HasSubstr("31 edges"));
  window.click("field:graph");
  EXPECT_THAT(text(window.type(write("g.csv", "Ann,Bob\nAnn,Cy\n").string()), "caption"),
              HasSubstr("two edges"));
}

TEST_F(InWindow, ZoomsFillsAndChangesTheme) {
  const Window window(display, {"open", "scan", "--set", "n=4096", "--step", "1"});
  const State start = window.click("stage", 0.001, 0.999);
  EXPECT_THAT(written(start), testing::IsEmpty());
  window.xdotool({"mousemove", "400", "200", "click", "--repeat", "24", "--delay", "5", "4"});
  EXPECT_THAT(written(window.look_away()), testing::Not(testing::IsEmpty()));
  EXPECT_EQ(window.click("fit")["zoom"], 1);
  const auto width = [](const State& state) { return state["widgets"]["stage"][2].get<double>(); };
  EXPECT_GT(width(window.press("1")), 1.4 * width(start));
  EXPECT_EQ(width(window.press("Escape")), width(start));
  EXPECT_LT(width(window.drag("splitter:across", 0.5, -5)), width(start) - 50);
  EXPECT_EQ(window.press("t")["light"], true);
  EXPECT_GT(window.press("ctrl+equal")["widgets"]["next"][3], start["widgets"]["next"][3]);
}

}  // namespace
}  // namespace warpwalk::test
