// The compiler's own PTX on a card, with buffers that stay there.
#pragma once

#include <functional>

#include "engine/gpu/card.hpp"
#include "engine/plain.hpp"

namespace warpwalk::engine::gpu {

// The roofs of a roofline.
struct Peaks {
  double bytes_per_second = 0;       // of a copy: those read plus those written
  double operations_per_second = 0;  // of fused multiply-adds on floats, as two each
};

class PlainCard : public Plain {
 public:
  explicit PlainCard(std::shared_ptr<Card> card);
  ~PlainCard() override;

  // The code for later launches.
  Result<> load(std::string ptx);

  Result<uint64_t> room() override;
  void keep(size_t buffers) override;
  Result<> add(const trace::Buffer& buffer) override;
  Result<> zero(uint32_t buffer) override;
  Result<> write(uint32_t buffer, uint64_t offset, std::span<const uint8_t> bytes) override;
  Result<> read(uint32_t buffer, uint64_t offset, std::span<uint8_t> bytes) override;
  Result<> launch(const PlainLaunch& launch, const std::stop_token& stop) override;
  Result<> wait() override;

  // Copies a buffer to an address on the card.
  Result<> copy_out(uint32_t buffer, uint64_t address);
  // The kernel finds `buffer` at this address, such as a GL buffer's. The buffer is copied there
  // first, and back afterwards.
  Result<> launch_into(const PlainLaunch& launch, uint32_t buffer, uint64_t address);

  // The milliseconds between two CUDA events, around what `work` puts in the queue.
  Result<double> time(const std::function<Result<>()>& work);
  Result<Peaks> measure_peaks();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warpwalk::engine::gpu
