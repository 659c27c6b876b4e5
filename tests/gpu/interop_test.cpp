// CUDA fills a GL buffer, under a GL context that needs no display.
#include "engine/gpu/interop.hpp"

// clang-format off
#include <glad/glad.h>  // before EGL, which has its own copy of the Khronos types
#include <EGL/egl.h>
#include <EGL/eglext.h>
// clang-format on
#include <gtest/gtest.h>

#include <chrono>
#include <future>

#include "gpu/cases.hpp"

namespace warpwalk::test {
namespace {

using engine::gpu::SharedBuffer;

constexpr uint32_t capacity = 1 << 20;

class Interop : public testing::Test {
 protected:
  void SetUp() override {
    NEED_CARD();
    if (!start_gl()) GTEST_SKIP() << "EGL offers no OpenGL on the card";
    glGenBuffers(1, &buffer_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    const std::vector<uint64_t> stale(capacity, ~uint64_t{0});
    glBufferData(GL_ARRAY_BUFFER, 8 * capacity, stale.data(), GL_DYNAMIC_DRAW);
    shared = must(SharedBuffer::attach(must(card()), buffer_));
  }

  void TearDown() override {
    shared.reset();
    if (display_ == EGL_NO_DISPLAY) return;
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display_);
  }

  static std::vector<uint64_t> slots(uint32_t count) {
    std::vector<uint64_t> values(count);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, 8 * count, values.data());
    return values;
  }

  std::unique_ptr<SharedBuffer> shared;

 private:
  // On the EGL device that is CUDA's first.
  bool start_gl() {
    const auto list =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto ask = reinterpret_cast<PFNEGLQUERYDEVICEATTRIBEXTPROC>(
        eglGetProcAddress("eglQueryDeviceAttribEXT"));
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (!list || !ask || !list(devices.size(), devices.data(), &count)) return false;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
      if (EGLAttrib number = -1; ask(device, EGL_CUDA_DEVICE_NV, &number) && number == 0) {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
      }
    }
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    EGLContext context = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    return context != EGL_NO_CONTEXT &&
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context) &&
           gladLoadGLLoader(reinterpret_cast<GLADloadproc>(eglGetProcAddress)) != 0;
  }

  EGLDisplay display_ = EGL_NO_DISPLAY;
  GLuint buffer_ = 0;
};

// Every value of the trace, whole.
std::vector<trace::Piece> pieces_of(const trace::Trace& trace) {
  std::vector<trace::Piece> pieces;
  for (uint32_t number = 0; number < trace.host_writes.size(); ++number) {
    const trace::HostWrite& write = trace.host_writes[number];
    const size_t count = write.bytes.size() / size_of(trace.buffers[write.buffer].type);
    for (uint32_t i = 0; i < count; ++i) {
      pieces.push_back({.act = {.launch = number, .event = i}, .from_host = true, .bytes = 8});
    }
  }
  for (trace::Act act; act.launch < trace.launches.size(); ++act.launch) {
    for (act.warp = 0; act.warp < trace.launches[act.launch].warps.size(); ++act.warp) {
      for (act.event = 0; act.event < trace.warp(act).events.size(); ++act.event) {
        for (int lane : EachLane{trace.event(act).done}) {
          act.lane = lane;
          for (int slot = 0; slot < trace::slot_count(trace.instruction(act)); ++slot) {
            pieces.push_back({.act = act, .slot = static_cast<uint8_t>(slot), .bytes = 8});
          }
        }
      }
    }
  }
  return pieces;
}

TEST_F(Interop, CountsIntoTheBuffer) {
  must(shared->fill_counting(uint64_t{7} << 40, 1000));
  const std::vector<uint64_t> values = slots(1001);
  for (uint64_t i = 0; i < 1000; ++i) ASSERT_EQ(values[i], (uint64_t{7} << 40) + i);
  EXPECT_EQ(values[1000], ~uint64_t{0});
}

TEST_F(Interop, FetchesEveryValueOfATrace) {
  for (const char* name : {"bfs", "black_scholes", "features", "forms_memory", "forms_atomics"}) {
    const engine::Recording run = find_case(name).run(on_card());
    std::vector<trace::Placement> placements;
    std::vector<uint64_t> expected;
    for (const trace::Piece& piece : pieces_of(run.trace)) {
      placements.push_back({piece, static_cast<uint32_t>(expected.size())});
      expected.push_back(run.trace.value(piece));
    }
    must(shared->fill(*run.on_card, run.trace, placements, expected.size()));
    EXPECT_TRUE(slots(expected.size()) == expected) << name;
  }
}

TEST_F(Interop, JoinsPiecesWhileAnotherThreadRecords) {
  const engine::Recording run = find_case("features").run(on_card());
  std::vector<trace::Placement> placements;
  std::vector<uint64_t> expected(4096);
  for (uint32_t i = 0; trace::Piece piece : pieces_of(run.trace)) {
    if (++i % 11 != 0 || placements.size() == 8000) continue;
    piece.from = i % 5;
    piece.to = i % 7;
    piece.bytes = 1 + i % 2;
    placements.push_back({piece, i % 4000});
    expected[i % 4000] |= run.trace.value(piece);
  }
  auto other = std::async([] { return find_case("bfs").run(on_card()); });
  auto fastest = std::chrono::nanoseconds::max();
  for (int round = 0; round < 100; ++round) {
    const auto start = std::chrono::steady_clock::now();
    must(shared->fill(*run.on_card, run.trace, placements, expected.size()));
    fastest = std::min(fastest, std::chrono::steady_clock::now() - start);
    ASSERT_TRUE(slots(expected.size()) == expected);
  }
  EXPECT_NE(other.get().on_card, nullptr);
  std::cout << say("{} pieces in {:.2f} ms at best\n", placements.size(), fastest.count() / 1e6);
}

TEST_F(Interop, RefusesWhatDoesNotFit) {
  const engine::Recording run = find_case("butterfly").run(on_card());
  const trace::Placement outside{pieces_of(run.trace).front(), 4};
  EXPECT_FALSE(shared->fill(*run.on_card, run.trace, {&outside, 1}, 4));
  EXPECT_FALSE(shared->fill_counting(0, 2 * capacity));
  EXPECT_FALSE(SharedBuffer::attach(must(card()), 999));
  must(shared->fill(*run.on_card, run.trace, {}, 2));
  EXPECT_EQ(slots(3), (std::vector<uint64_t>{0, 0, ~uint64_t{0}}));
}

}  // namespace
}  // namespace warpwalk::test
