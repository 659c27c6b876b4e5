// Drivers that are missing, old or broken.
#include <dlfcn.h>
#include <gmock/gmock.h>

#include "engine/gpu/context.hpp"
#include "engine/gpu/interop.hpp"
#include "gpu/cases.hpp"
#include "gpu/compare.hpp"
#include "gpu/mock/state.hpp"

namespace warpwalk::test {
namespace {

using engine::gpu::open_card;
using testing::AllOf;
using testing::HasSubstr;

std::string refusal(const std::string& library = MOCK_DRIVER) {
  const auto opened = open_card(library);
  return opened ? "it opened" : opened.error().text();
}

struct Driver : testing::Test {
  void SetUp() override {
    ASSERT_NE(library, nullptr) << dlerror();
    mock = static_cast<MockState*>(dlsym(library.get(), "mock"));
    *mock = {};
  }

  std::unique_ptr<void, int (*)(void*)> library{dlopen(MOCK_DRIVER, RTLD_NOW), dlclose};
  MockState* mock = nullptr;
};

TEST_F(Driver, DescribesItsCard) {
  const auto opened = must(open_card(MOCK_DRIVER));
  EXPECT_EQ(opened->name, "Mock card");
  EXPECT_EQ(opened->architecture, 75);
  EXPECT_EQ(opened->driver_version, "13.0");
}

TEST_F(Driver, IsMissing) {
  EXPECT_THAT(refusal(write("empty", "").parent_path() / "libcuda.so.1"),
              AllOf(HasSubstr("no NVIDIA driver"), HasSubstr("Install")));
}

TEST_F(Driver, LacksAFunction) {
  EXPECT_THAT(refusal(OLD_MOCK_DRIVER),
              AllOf(HasSubstr("too old: it lacks cuDevicePrimaryCtxRelease"), HasSubstr("450")));
}

TEST_F(Driver, IsTooOld) {
  mock->version = 10'020;
  EXPECT_THAT(refusal(), AllOf(HasSubstr("too old: it supports CUDA 10.2"), HasSubstr("450")));
}

TEST_F(Driver, DoesNotStart) {
  mock->init = CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
  EXPECT_THAT(refusal(), AllOf(HasSubstr("error 803"), HasSubstr("reboot")));
}

TEST_F(Driver, HasNoDevice) {
  mock->devices = 0;
  EXPECT_THAT(refusal(), AllOf(HasSubstr("no card"), HasSubstr("CUDA_VISIBLE_DEVICES")));
  *mock = {.init = CUDA_ERROR_NO_DEVICE};
  EXPECT_THAT(refusal(), HasSubstr("no card"));
}

TEST_F(Driver, HasAnOldCard) {
  mock->architecture = 61;
  EXPECT_THAT(refusal(), HasSubstr("the Mock card is too old: it is sm_61"));
}

TEST_F(Driver, LeavesNewerCodeToTheCpu) {
  const auto run = find_case("forms_ampere").run({.card = must(open_card(MOCK_DRIVER))});
  EXPECT_THAT(run.why_not_on_card, HasSubstr("compiled for sm_80"));
}

TEST_F(Driver, ReusesModulesAndMemoryThenReleasesThem) {
  {
    const engine::Options options{.card = must(open_card(MOCK_DRIVER))};
    EXPECT_THAT(find_case("butterfly").run(options).why_not_on_card, HasSubstr("cuLaunchKernel"));
    const MockState once = *mock;
    EXPECT_THAT(find_case("butterfly").run(options).why_not_on_card, HasSubstr("cuLaunchKernel"));
    EXPECT_EQ(mock->allocations, once.allocations);
    EXPECT_EQ(mock->modules, 1);
    EXPECT_FALSE(engine::gpu::SharedBuffer::attach(options.card, 1));
  }
  EXPECT_EQ(mock->handles, 0);
}

TEST_F(Driver, IsLeftAloneOnceTheContextIsLost) {
  mock->launch = CUDA_ERROR_ILLEGAL_ADDRESS;
  const engine::Options options{.card = must(open_card(MOCK_DRIVER))};
  const engine::Recording run = find_case("butterfly").run(options);
  EXPECT_THAT(run.why_not_on_card, HasSubstr("context is lost (cuLaunchKernel gave error 700"));
  EXPECT_EQ(memory_differences(run, find_case("butterfly").run()), "");

  const int calls = mock->calls;
  EXPECT_EQ(find_case("bfs").run(options).why_not_on_card, run.why_not_on_card);
  EXPECT_EQ(mock->calls, calls);
}

}  // namespace
}  // namespace warpwalk::test
