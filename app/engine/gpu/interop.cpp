#include "engine/gpu/interop.hpp"

#include <functional>

#include "engine/gpu/gather.hpp"
#include "engine/gpu/recorder_state.hpp"

namespace warpwalk::engine::gpu {

struct SharedBuffer::State {
  explicit State(std::shared_ptr<Card> own) : card(std::move(own)) {}
  // Even with the context lost, since GL wants its buffer back.
  ~State() {
    if (resource == nullptr) return;
    std::ignore = driver.enter();
    driver.cuGraphicsUnregisterResource.unchecked(resource);
  }

  // Lends the buffer to CUDA while `work` runs. GL's later commands wait for that work.
  Result<> with_slots(uint32_t slots, const std::function<Result<>(CUdeviceptr)>& work) {
    CUstream queue = TRY(stream.handle());
    TRY(driver.cuGraphicsMapResources(1U, &resource, queue));
    const auto worked = [&]() -> Result<> {
      CUdeviceptr address = 0;
      size_t bytes = 0;
      TRY(driver.cuGraphicsResourceGetMappedPointer_v2(&address, &bytes, resource));
      if (slots > bytes / sizeof(uint64_t)) {
        return fail("the GL buffer has {} slots, not {}", bytes / sizeof(uint64_t), slots);
      }
      return work(address);
    }();
    const CUresult unmapped = driver.cuGraphicsUnmapResources.unchecked(1U, &resource, queue);
    if (!worked) return worked;
    TRY(driver.cuGraphicsUnmapResources.check(unmapped));
    return stream.wait();  // the caller may drop the recorder, whose logs are being read
  }

  Result<> launch(const char* name, CUdeviceptr slots, uint64_t second, uint32_t count) {
    constexpr uint64_t block = 256;
    if (count == 0) return {};
    const trace::Shape shape{.grid = {(count + block - 1) / block, 1, 1}, .block = {block, 1, 1}};
    CUfunction kernel = TRY(module->kernel(name));
    return stream.launch(kernel, shape, {&slots, &second, &count});
  }

  std::shared_ptr<Card> card;
  Driver& driver = *card->context->driver;
  std::shared_ptr<const Module> module;
  Pool::Lease fetches;
  Stream stream{driver};
  CUgraphicsResource resource = nullptr;
};

SharedBuffer::SharedBuffer(std::unique_ptr<State> state) : state_(std::move(state)) {}

SharedBuffer::~SharedBuffer() = default;

Result<std::unique_ptr<SharedBuffer>> SharedBuffer::attach(std::shared_ptr<Card> card,
                                                           unsigned gl_buffer) {
  auto state = std::make_unique<State>(std::move(card));
  CUgraphicsResource resource = nullptr;
  TRY(state->driver.cuGraphicsGLRegisterBuffer(&resource, gl_buffer,
                                               CU_GRAPHICS_REGISTER_FLAGS_NONE));
  state->resource = resource;
  state->module = TRY(state->card->context->modules.load(gather_ptx));
  return std::unique_ptr<SharedBuffer>(new SharedBuffer(std::move(state)));
}

Result<> SharedBuffer::fill(const Recorder& recorder, const trace::Trace& trace,
                            std::span<const trace::Placement> placements, uint32_t slots) {
  std::vector<Fetch> fetches;
  fetches.reserve(placements.size());
  for (const auto& [piece, slot] : placements) {
    if (slot >= slots) return fail("slot {} is not among the {} to fill", slot, slots);
    const Block value = TRY(recorder.state_->locate(trace, piece));
    const uint64_t end = std::min<uint64_t>(piece.from + piece.bytes, value.bytes);
    if (end <= piece.from) continue;
    fetches.push_back({value.address + piece.from, slot, static_cast<uint16_t>(end - piece.from),
                       static_cast<uint16_t>(8 * piece.to)});
  }
  State& state = *state_;
  const auto bytes = std::as_bytes(std::span(fetches));
  TRY(state.card->context->pool.ensure(state.fetches, bytes.size()));
  TRY(state.stream.upload(state.fetches->address, bytes));
  return state.with_slots(slots, [&](CUdeviceptr address) -> Result<> {
    TRY(state.stream.zero(address, slots * sizeof(uint64_t)));
    return state.launch("gather", address, state.fetches->address, fetches.size());
  });
}

Result<> SharedBuffer::fill_counting(uint64_t first, uint32_t slots) {
  return state_->with_slots(slots, [&](CUdeviceptr address) {
    return state_->launch("counting", address, first, slots);
  });
}

Result<> SharedBuffer::lend(uint64_t bytes, const std::function<Result<>(uint64_t)>& work) {
  return state_->with_slots(bytes / sizeof(uint64_t), [&](CUdeviceptr address) -> Result<> {
    TRY(state_->stream.wait());  // the mapping is ordered only within this stream
    return work(address);
  });
}

}  // namespace warpwalk::engine::gpu
