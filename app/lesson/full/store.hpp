// A plain machine's buffers, and what is known of their contents, so that a replay uploads only
// what a kernel may have changed.
#pragma once

#include "lesson/full/plan.hpp"

namespace warpwalk::lesson::full {

class Store {
 public:
  explicit Store(engine::Plain& own) : machine(own) {}

  engine::Plain& machine;

  // Makes buffer `number` such a buffer, with zeros in it. The buffers before it must exist.
  Result<> place(uint32_t number, const trace::Buffer& buffer);
  Result<> write(const Write& write);
  // Carries out the zeroing that `place` put off, since a fill usually follows.
  Result<> settle();
  Result<> launch(const Launch& launch, const std::stop_token& stop);
  // For a launch that was made in another way.
  void note(const Launch& launch);
  Result<engine::Bytes> read(uint32_t buffer);

 private:
  struct Held {
    trace::Buffer buffer;
    SharedBytes holds;  // null if unknown
    bool owes_zeros = true;
  };
  std::vector<Held> held_;
};

}  // namespace warpwalk::lesson::full
