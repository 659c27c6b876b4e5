// Addresses as places in arrays: which values are addresses, and what to call them.
#pragma once

#include "explain/history.hpp"

namespace warpwalk::explain {

struct Pointer {
  std::string name;        // of the array; or "local", "null" or a parameter's
  Type type = Type::none;  // of the array's cells; none where there are no cells
  int64_t bytes = 0;       // of the array
  int64_t offset = 0;      // in bytes from its start, and possibly outside it
  std::span<const std::string> fields = {};

  [[nodiscard]] bool outside() const {
    return type != Type::none && (offset < 0 || offset >= bytes);
  }
  // "s[7]", "s[4…7]" or "byte 1 of s[7]", for an access of this size; 0 is for just the address.
  [[nodiscard]] std::string cell(int access_bytes = 0) const;
  // "start of s[]" or "address of s[7]"
  [[nodiscard]] std::string phrase() const;
  // "s" or "&s[7]", within a longer note.
  [[nodiscard]] std::string brief() const;
};

// Where a load, store or atomic went.
Pointer accessed(const Timeline& timeline, const Act& act);

// Where it would have gone, for a lane that did not run it.
std::optional<Pointer> aimed_at(const Timeline& timeline, const Act& act);

// Nothing for a value that does not stem from the address of an array.
std::optional<Pointer> pointer_in(const Timeline& timeline, const Definition& value);

// A variable's name as an operand, which stands for its address.
bool is_symbol(const Operand& operand);

}  // namespace warpwalk::explain
