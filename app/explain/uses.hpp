// What the code goes on to do with a result. PTX's types say little: addresses, floats and lane
// masks all travel as plain bits, and only their uses tell them apart.
#pragma once

#include <optional>

#include "ptx/program.hpp"

namespace warpwalk::explain {

struct Uses {
  // Of the value itself, and of copies of it:
  Type type = Type::none;         // as arithmetic reads it
  bool lane_mask = false;         // names the lanes of a shuffle, vote or barrier
  bool pointer = false;           // is converted or accessed as an address
  std::optional<int64_t> offset;  // the smallest that an access adds to it
  std::optional<uint32_t> store;  // an instruction that writes it to memory

  // Also of sums that it is a term of:
  int access_bytes = 0;  // of the widest access whose address it is part of
  bool scaled = false;   // is multiplied, as an index is
};

// Follows every way on from `pc`, for a few thousand instructions in all.
Uses uses_of(const ptx::Program& program, uint32_t pc, int slot = 0);

// The size of an element, where the instruction turns its first input from an index into bytes.
std::optional<uint64_t> element_bytes(const ptx::Program& program, uint32_t pc);

}  // namespace warpwalk::explain
