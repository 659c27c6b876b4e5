// The GPU engine against the CPU engine, and against the same kernels without probes.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "engine/gpu/context.hpp"
#include "engine/gpu/stream.hpp"
#include "gpu/cases.hpp"
#include "gpu/compare.hpp"

namespace warpwalk::test {
namespace {

namespace gpu = engine::gpu;

// Repeats a trace's host writes and launches with the compiler's own PTX.
engine::Memory run_plainly(const trace::Trace& trace, const std::string& ptx) {
  gpu::Context& context = *must(card())->context;
  const auto module = must(gpu::Module::load(*context.driver, ptx));
  gpu::Arena arena(context.pool);
  gpu::Stream stream(*context.driver);
  std::map<uint64_t, uint64_t> real;  // by flat address
  for (uint32_t i = 0; i < trace.buffers.size(); ++i) {
    real[ptx::buffer_address(i)] = must(arena.room(trace.buffers[i].bytes()));
    arena.keep(trace.buffers[i].bytes());
  }
  for (uint32_t number = 0; number < trace.launches.size(); ++number) {
    for (const trace::HostWrite& write : trace.host_writes) {
      if (write.before_launch != number) continue;
      must(stream.upload(real[ptx::buffer_address(write.buffer)] + write.offset,
                         std::as_bytes(std::span(write.bytes))));
    }
    const trace::Launch& launch = trace.launches[number];
    std::vector<uint64_t> words(launch.params.size() / 8 + 1);
    std::memcpy(words.data(), launch.params.data(), launch.params.size());
    for (uint64_t& word : words) word = real.contains(word) ? real[word] : word;
    std::vector<void*> arguments;
    for (const ptx::Region& param : launch.program->params) {
      arguments.push_back(reinterpret_cast<char*>(words.data()) + param.offset);
    }
    must(stream.launch(must(module->kernel(launch.program->symbol)), launch.shape, arguments));
  }
  engine::Memory memory;
  for (uint32_t i = 0; i < trace.buffers.size(); ++i) {
    engine::Bytes& bytes = memory.emplace_back(trace.buffers[i].bytes());
    must(stream.download(std::as_writable_bytes(std::span(bytes)), real[ptx::buffer_address(i)]));
  }
  return memory;
}

using Engines = testing::TestWithParam<Case>;

TEST_P(Engines, AgreeThreadByThread) {
  NEED_CARD_FOR(GetParam());
  const engine::Recording cpu = GetParam().run();
  const engine::Recording real = GetParam().run(on_card());
  const std::string differences =
      thread_differences(cpu.trace, real.trace) + memory_differences(cpu, real);
  EXPECT_TRUE(differences.empty()) << differences;
}

TEST_P(Engines, ProbesLeaveTheOutputAlone) {
  NEED_CARD_FOR(GetParam());
  const engine::Recording probed = GetParam().run(on_card());
  const engine::Recording plain{probed.trace, run_plainly(probed.trace, GetParam().ptx())};
  const std::string differences = memory_differences(probed, plain);
  EXPECT_TRUE(differences.empty()) << differences;
}

FOR_EACH_CASE(Engines);

// No card promises where lanes rejoin. But the lessons' pictures should not depend on the engine.
// The last ret is left out: on a card, lanes that leave a loop for it need not wait for the others.
TEST(Lessons, GroupLanesAlikeOnBothEngines) {
  NEED_CARD();
  for (const char* name :
       {"brent_kung", "blelloch", "shuffle_down", "butterfly", "bfs", "black_scholes"}) {
    const auto groups = [&](const engine::Options& options) {
      std::map<std::pair<std::string, uint32_t>, std::vector<LaneMask>> masks;  // by instruction
      for (const trace::Launch& launch : find_case(name).run(options).trace.launches) {
        for (const trace::Warp& warp : launch.warps) {
          for (const trace::Event& event : warp.events) {
            if (launch.instruction(event).op == ptx::Op::exit) continue;
            masks[{launch.program->name, event.pc}].push_back(event.active);
          }
        }
      }
      return masks;
    };
    auto real = groups(on_card());
    for (const auto& [place, masks] : groups({})) {
      EXPECT_TRUE(masks == real[place])
          << name << ": " << place.first << " at " << place.second << " has " << masks.size()
          << " events, and " << real[place].size() << " on the card";
    }
  }
}

}  // namespace
}  // namespace warpwalk::test
