#include "lesson/full/store.hpp"

namespace warpwalk::lesson::full {

Result<> Store::place(uint32_t number, const trace::Buffer& buffer) {
  if (number < held_.size() && held_[number].buffer.name == buffer.name &&
      held_[number].buffer.type == buffer.type && held_[number].buffer.count == buffer.count) {
    held_[number].owes_zeros = true;
    return {};
  }
  held_.resize(number);
  machine.keep(number);
  TRY(machine.add(buffer));
  held_.push_back({buffer});
  return {};
}

Result<> Store::write(const Write& write) {
  Held& held = held_[write.buffer];
  const bool whole = write.bytes->size() == held.buffer.bytes();
  if (std::exchange(held.owes_zeros, false) && !whole) TRY(machine.zero(write.buffer));
  if (whole && held.holds == write.bytes) return {};
  held.holds = nullptr;
  TRY(machine.write(write.buffer, write.offset, *write.bytes));
  if (whole) held.holds = write.bytes;
  return {};
}

Result<> Store::settle() {
  for (uint32_t number = 0; number < held_.size(); ++number) {
    if (!std::exchange(held_[number].owes_zeros, false)) continue;
    held_[number].holds = nullptr;
    TRY(machine.zero(number));
  }
  return {};
}

Result<> Store::launch(const Launch& launch, const std::stop_token& stop) {
  TRY(settle());
  note(launch);
  return machine.launch(launch, stop);
}

void Store::note(const Launch& launch) {
  for (const uint32_t buffer : launch.outputs) held_[buffer].holds = nullptr;
}

Result<engine::Bytes> Store::read(uint32_t buffer) {
  TRY(settle());
  engine::Bytes bytes(held_[buffer].buffer.bytes());
  TRY(machine.read(buffer, 0, bytes));
  return bytes;
}

}  // namespace warpwalk::lesson::full
