// A lesson at full size, which can be brought to any launch. One thread at a time may use it.
#pragma once

#include "engine/gpu/plain_card.hpp"
#include "lesson/full/store.hpp"

namespace warpwalk::lesson::full {

// A picture's buffer after its last writer, and before.
struct Contents {
  engine::Bytes now;
  engine::Bytes before;
};

class Player {
 public:
  // With no card, it plays the CPU's size on the CPU engine.
  explicit Player(std::shared_ptr<engine::gpu::Card> card);

  // Runs the host program to its end. Buffers stay where they are if they can. `own` settings win
  // over the full size's. Only with `checking` does the host program run its reference.
  Result<PlanPtr> load(const Request& request, const Settings& own = {}, bool checking = false);
  [[nodiscard]] const PlanPtr& plan() const { return plan_; }
  [[nodiscard]] engine::gpu::PlainCard* on_card() const { return on_card_; }

  // To just before a launch, numbered from 0, with the host's writes for it done.
  Result<> approach(uint32_t launch, const std::stop_token& stop);
  // From there, puts all the remaining launches in the queue.
  Result<> run_to_end(const std::stop_token& stop);
  Result<engine::Bytes> read(uint32_t buffer) { return store_.read(buffer); }

  // The two ways to a picture. Each starts with `approach`.
  Result<> approach(const Sight& sight, const std::stop_token& stop);
  Result<Contents> fetch(const Sight& sight, const std::stop_token& stop);
  // The writer runs with its buffer at `now`, on the card.
  Result<> show_at(const Sight& sight, uint64_t now, uint64_t before);

 private:
  Result<> write_for(uint32_t launch);
  Result<> launch_next(const std::stop_token& stop);

  std::shared_ptr<engine::gpu::Card> card_;
  engine::gpu::PlainCard* on_card_ = nullptr;
  std::unique_ptr<engine::Plain> machine_;
  Store store_;
  PlanPtr plan_;
  std::string sampled_;           // the settings that the plan's sample stands for
  std::optional<uint32_t> next_;  // nothing where the buffers are in an unknown state
};

}  // namespace warpwalk::lesson::full
