#include "engine/gpu/plain_card.hpp"

#include <algorithm>
#include <cstring>

#include "engine/gpu/context.hpp"
#include "engine/gpu/stream.hpp"

namespace warpwalk::engine::gpu {
namespace {

// Too long for any card's cache.
constexpr uint64_t copied_bytes = 256 << 20;
constexpr uint64_t fma_rounds = 256;
constexpr uint64_t fma_chains = 4;
constexpr uint64_t fma_unrolled = 16;

// Independent chains of multiply-adds. The store never happens, but the compiler cannot know.
std::string fma_ptx() {
  std::string body;
  for (uint64_t i = 0; i < fma_chains * fma_unrolled; ++i)
    body += say("fma.rn.f32 %x{0}, %x{0}, %a, %a;\n", i % fma_chains);
  return say(R"(.version 6.3
.target sm_75
.address_size 64
.visible .entry multiply_add(.param .u64 out) {{
.reg .pred %p; .reg .b32 %i; .reg .b64 %at; .reg .f32 %a, %x<4>;
mov.u32 %i, %tid.x; cvt.rn.f32.u32 %a, %i;
mov.f32 %x0, 1.0; mov.f32 %x1, 2.0; mov.f32 %x2, 3.0; mov.f32 %x3, 4.0;
mov.u32 %i, {};
again:
{}sub.u32 %i, %i, 1; setp.ne.u32 %p, %i, 0; @%p bra again;
add.f32 %x0, %x0, %x1; add.f32 %x2, %x2, %x3; add.f32 %x0, %x0, %x2;
setp.lt.f32 %p, %x0, 0.0; ld.param.u64 %at, [out]; @%p st.global.f32 [%at], %x0;
ret;
}})",
             fma_rounds, body);
}

}  // namespace

struct PlainCard::State {
  struct Held {
    Pool::Lease lease;
    uint64_t bytes = 0;
  };

  explicit State(std::shared_ptr<Card> own) : card(std::move(own)) {}
  ~State() {
    std::ignore = stream.wait();  // the pool may hand the buffers out again
    for (CUevent event : events) {
      if (event != nullptr) std::ignore = driver.cuEventDestroy_v2(event);
    }
  }

  [[nodiscard]] CUdeviceptr address(uint32_t buffer) const {
    return buffers[buffer].lease->address;
  }

  Result<> launch(const PlainLaunch& launch, std::optional<uint32_t> moved, CUdeviceptr to) {
    Bytes params = launch.params;
    std::vector<void*> arguments;
    for (size_t i = 0; i < launch.program->params.size(); ++i) {
      arguments.push_back(&params[launch.program->params[i].offset]);
      const std::optional<uint32_t> buffer = launch.buffer_of(i, buffers.size());
      if (!buffer) continue;
      const CUdeviceptr real = buffer == moved ? to : address(*buffer);
      std::memcpy(arguments.back(), &real, sizeof real);
    }
    CUfunction& kernel = kernels[launch.program->symbol];
    if (kernel == nullptr) kernel = TRY(module->kernel(launch.program->symbol));
    return stream.launch(kernel, launch.shape, std::move(arguments));
  }

  std::shared_ptr<Card> card;
  Driver& driver = *card->context->driver;
  std::shared_ptr<const Module> module;
  std::map<std::string, CUfunction> kernels;
  std::vector<Held> buffers;
  Stream stream{driver};
  std::array<CUevent, 2> events{};
};

PlainCard::PlainCard(std::shared_ptr<Card> card)
    : state_(std::make_unique<State>(std::move(card))) {}

PlainCard::~PlainCard() = default;

Result<> PlainCard::load(std::string ptx) {
  ModuleCache& modules = state_->card->context->modules;
  auto module = modules.load(ptx);
  // An older driver refuses a newer version, even of code that needs nothing from it.
  if (const size_t at = ptx.find("\n.version "); !module && at != std::string::npos) {
    ptx.replace(at, ptx.find('\n', at + 1) - at, "\n.version 7.0");
    if (auto older = modules.load(ptx)) module = older;
  }
  state_->kernels.clear();
  state_->module = TRY(std::move(module));
  return {};
}

Result<uint64_t> PlainCard::room() {
  size_t free = 0;
  size_t total = 0;
  TRY(state_->driver.cuMemGetInfo_v2(&free, &total));
  for (const State::Held& held : state_->buffers) free += held.lease->bytes;
  return free;
}

void PlainCard::keep(size_t buffers) {
  std::ignore = wait();
  state_->buffers.resize(buffers);
}

Result<> PlainCard::add(const trace::Buffer& buffer) {
  Pool::Lease lease;
  TRY(state_->card->context->pool.ensure(lease, buffer.bytes()));
  state_->buffers.emplace_back(std::move(lease), buffer.bytes());
  return {};
}

Result<> PlainCard::zero(uint32_t buffer) {
  return state_->stream.zero(state_->address(buffer), state_->buffers[buffer].bytes);
}

Result<> PlainCard::write(uint32_t buffer, uint64_t offset, std::span<const uint8_t> bytes) {
  return state_->stream.upload(state_->address(buffer) + offset, std::as_bytes(bytes));
}

Result<> PlainCard::read(uint32_t buffer, uint64_t offset, std::span<uint8_t> bytes) {
  return state_->stream.download(std::as_writable_bytes(bytes), state_->address(buffer) + offset);
}

Result<> PlainCard::launch(const PlainLaunch& launch, const std::stop_token& stop) {
  if (stop.stop_requested()) return fail("cancelled");
  return state_->launch(launch, std::nullopt, 0);
}

Result<> PlainCard::wait() { return state_->stream.wait(); }

Result<> PlainCard::copy_out(uint32_t buffer, uint64_t address) {
  return state_->stream.copy(address, state_->address(buffer), state_->buffers[buffer].bytes);
}

Result<> PlainCard::launch_into(const PlainLaunch& launch, uint32_t buffer, uint64_t address) {
  TRY(copy_out(buffer, address));
  TRY(state_->launch(launch, buffer, address));
  return state_->stream.copy(state_->address(buffer), address, state_->buffers[buffer].bytes);
}

Result<double> PlainCard::time(const std::function<Result<>()>& work) {
  State& state = *state_;
  for (CUevent& event : state.events) {
    if (event == nullptr) TRY(state.driver.cuEventCreate(&event, CU_EVENT_DEFAULT));
  }
  CUstream queue = TRY(state.stream.handle());
  TRY(state.driver.cuEventRecord(state.events[0], queue));
  TRY(work());
  TRY(state.driver.cuEventRecord(state.events[1], queue));
  TRY(wait());
  float milliseconds = 0;
  TRY(state.driver.elapsed_time(&milliseconds, state.events[0], state.events[1]));
  return milliseconds;
}

Result<Peaks> PlainCard::measure_peaks() {
  Context& context = *state_->card->context;
  Stream& stream = state_->stream;
  const auto median_seconds = [&](const std::function<Result<>()>& work) -> Result<double> {
    TRY(work());
    std::array<double, 7> times{};
    for (double& one : times) one = TRY(time(work)) / 1000;
    std::ranges::sort(times);
    return times[times.size() / 2];
  };
  Pool::Lease both;
  TRY(context.pool.ensure(both, 2 * copied_bytes));
  CUdeviceptr address = both->address;
  const double copying = TRY(
      median_seconds([&] { return stream.copy(address + copied_bytes, address, copied_bytes); }));

  const auto module = TRY(context.modules.load(fma_ptx()));
  CUfunction kernel = TRY(module->kernel("multiply_add"));
  const trace::Shape shape{.grid = {8192, 1, 1}, .block = {256, 1, 1}};
  const double adding =
      TRY(median_seconds([&] { return stream.launch(kernel, shape, {&address}); }));
  const uint64_t operations =
      2 * fma_rounds * fma_chains * fma_unrolled * shape.blocks() * shape.block_threads();
  return Peaks{2 * copied_bytes / copying, static_cast<double>(operations) / adding};
}

}  // namespace warpwalk::engine::gpu
