#include "render/slots.hpp"

#include <glad/glad.h>

#include <bit>
#include <numeric>

namespace warpwalk::render {

using engine::gpu::Card;
using engine::gpu::SharedBuffer;

Interop Interop::probe(const std::shared_ptr<Card>& card) {
  const std::string chosen = environment("WARPWALK_INTEROP");
  if (!card) return {.why_not = "there is no card"};
  if (chosen == "off") return {.why_not = "WARPWALK_INTEROP is off"};
  std::vector<uint64_t> expected(64);
  std::iota(expected.begin(), expected.end(), uint64_t{1} << 40);
  Slots slots;
  slots.reserve(expected.size());
  const Result<> filled = slots.share(card).and_then(
      [&](SharedBuffer* shared) { return shared->fill_counting(expected[0], expected.size()); });
  if (!filled) return {.why_not = filled.error().text()};
  if (slots.read(expected.size()) != expected)
    return {.why_not = "OpenGL does not see what CUDA wrote"};
  return {.card = card, .frozen = chosen == "frozen"};
}

Slots::Slots() {
  glGenBuffers(1, &buffer_);
  glGenTextures(1, &texture_);
}

Slots::~Slots() {
  shared_.reset();
  glDeleteTextures(1, &texture_);
  glDeleteBuffers(1, &buffer_);
}

void Slots::reserve(uint32_t count) {
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  if (count <= capacity_ && capacity_ > 0) return;
  shared_.reset();
  capacity_ = std::bit_ceil(std::max(count, 4096U));
  const std::vector<uint64_t> zeros(capacity_);
  glBufferData(GL_TEXTURE_BUFFER, std::ssize(zeros) * 8, zeros.data(), GL_DYNAMIC_DRAW);
  glBindTexture(GL_TEXTURE_BUFFER, texture_);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32UI, buffer_);
}

Result<SharedBuffer*> Slots::share(const std::shared_ptr<Card>& card) {
  if (!shared_) shared_ = TRY(SharedBuffer::attach(card, buffer_));
  return shared_.get();
}

void Slots::fill(const scene::Frame& frame, const engine::Recording& recording, Interop& interop) {
  reserve(frame.slots);
  if (recording.on_card && interop.card) {
    if (interop.frozen) return;
    const Result<> filled = share(interop.card).and_then([&](SharedBuffer* shared) {
      return shared->fill(*recording.on_card, recording.trace, frame.placements, frame.slots);
    });
    if (filled) return;
    interop = {.why_not = filled.error().text()};
  }
  std::vector<uint64_t> values(frame.slots);
  for (const trace::Placement& placement : frame.placements)
    values[placement.slot] |= recording.trace.value(placement.piece);
  glBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(values) * 8, values.data());
}

std::vector<uint64_t> Slots::read(uint32_t count) const {
  std::vector<uint64_t> values(count);
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  glGetBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(values) * 8, values.data());
  return values;
}

}  // namespace warpwalk::render
