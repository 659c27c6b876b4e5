// The speed targets at full size. Both need a card whose OpenGL shares buffers with CUDA.
#include <benchmark/benchmark.h>
#include <glad/glad.h>

#include <thread>

#include "gui/app.hpp"
#include "lesson/full/player.hpp"
#include "render/offscreen.hpp"
#include "support/lessons.hpp"

namespace warpwalk::test {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_of(const std::function<void()>& work) {
  const auto start = Clock::now();
  work();
  glFinish();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// From a move of the volatility slider until the window, at 1920 × 1080, has drawn the new prices.
void reprice_and_draw(benchmark::State& state) {
  const auto card = engine::gpu::Card::open();
  if (!card) return state.SkipWithMessage(card.error().text());
  const auto target = must(render::Offscreen::open(1920, 1080));
  lesson::Request request = request_for({"black-scholes"});
  request.running = {.card = *card};
  std::promise<gui::Engine> engine;
  engine.set_value({request.running});
  const auto app = must(gui::App::open(
      {.engine = engine.get_future(), .run = must(lesson::prepare(request)), .lens = "full-size"},
      [] {}));
  ImGui::GetIO().DisplaySize = {1920, 1080};
  const auto reprice = [&](const std::string& volatility) {
    app->desk()->walk.set("volatility", volatility);
    for (std::string shown; !shown.contains(say("volatility={}\"", volatility));) {
      must(app->build(0));
      app->paint();
      glFinish();
      shown = app->desk()->lens().state();
      if (!shown.contains(R"("error":"")")) give_up({{}, shown});
    }
  };
  reprice("0.2");
  state.SetLabel(app->desk()->lens().state().contains("interop") ? "interop" : "through the host");
  double worst = 0;
  for (int step = 0; [[maybe_unused]] auto turn : state) {
    const double seconds = seconds_of([&] { reprice(say("{:g}", 0.05 + 0.01 * (step++ % 75))); });
    state.SetIterationTime(seconds);
    worst = std::max(worst, seconds);
  }
  state.counters["frames_a_second"] = {static_cast<double>(state.iterations()),
                                       benchmark::Counter::kIsRate};
  state.counters["worst_ms"] = 1000 * worst;
}

// The same launch brings 64 MiB of prices into the same GL buffer, in each of the two ways.
void update_64_mib(benchmark::State& state) {
  const auto card = engine::gpu::Card::open();
  if (!card) return state.SkipWithMessage(card.error().text());
  const auto target = must(render::Offscreen::open(64, 64));
  const render::Interop interop = render::Interop::probe(*card);
  if (!interop.card) return state.SkipWithMessage(interop.why_not);
  lesson::full::Player player(*card);
  const lesson::full::PlanPtr plan = must(player.load(request_for({"black-scholes"})));
  engine::gpu::PlainCard& machine = *player.on_card();
  const uint32_t prices = plan->sight(1).buffer;
  engine::Bytes on_host(plan->buffers[prices].bytes());

  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_TEXTURE_BUFFER, buffer);
  glBufferData(GL_TEXTURE_BUFFER, std::ssize(on_host), nullptr, GL_DYNAMIC_DRAW);
  const auto shared = must(engine::gpu::SharedBuffer::attach(*card, buffer));
  const auto directly = [&] {
    must(shared->lend(on_host.size(), [&](uint64_t address) -> Result<> {
      TRY(machine.launch_into(plan->launches[0], prices, address));
      return machine.wait();
    }));
  };
  const auto through_host = [&] {
    must(machine.launch(plan->launches[0], {}));
    must(machine.read(prices, 0, on_host));
    glBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(on_host), on_host.data());
  };
  seconds_of(directly);
  seconds_of(through_host);
  double direct = 0;
  double indirect = 0;
  for ([[maybe_unused]] auto turn : state) {
    const double seconds = seconds_of(directly);
    state.SetIterationTime(seconds);
    direct += seconds;
    indirect += seconds_of(through_host);
  }
  state.counters["through_host_ms"] = 1000 * indirect / static_cast<double>(state.iterations());
  state.counters["times_faster"] = indirect / direct;
}

BENCHMARK(reprice_and_draw)->Iterations(300)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(update_64_mib)->Iterations(30)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace warpwalk::test
