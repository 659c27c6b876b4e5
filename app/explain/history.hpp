// Looking back along a thread, at a cost that does not grow with the length of the trace.
#pragma once

#include "analysis/registers.hpp"

namespace warpwalk::explain {

using analysis::Definition;
using ptx::Instruction;
using ptx::Mod;
using ptx::Op;
using ptx::Operand;
using trace::Act;
using trace::Timeline;
using trace::Trace;

// An operand, as one lane saw it when it came to an instruction.
struct Input {
  Act act;
  const Operand* operand = nullptr;
};

// Nothing for an operand that is no register, was never written, or was written too long ago.
std::optional<Definition> writer_of(const Trace& trace, const Input& input);
std::optional<uint64_t> bits_of(const Trace& trace, const Input& input);

// The lane that a shuffle read; nothing where the source was out of range.
std::optional<int> source_lane(const Trace& trace, const Act& act);

// What a move, select, shuffle or load from local memory passed on unchanged.
std::optional<Input> copied_input(const Trace& trace, const Definition& value);

// Visits the values that one value was made from, the nearest first.
class Ancestry {
 public:
  Ancestry(const Trace& trace, const Definition& start, size_t most_visits)
      : trace_(trace), queue_{start}, most_visits_(most_visits) {}

  std::optional<Definition> next();
  // Queues an input's writer. Once round a loop is enough: from there it leaps to the first trip.
  void follow(const Input& input);
  // Whether every ancestor that was followed has been visited.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  const Trace& trace_;
  std::vector<Definition> queue_;
  size_t most_visits_;
  size_t visited_ = 0;
  bool complete_ = true;
};

}  // namespace warpwalk::explain
