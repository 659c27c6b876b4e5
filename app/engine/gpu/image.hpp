// All that a probed launch reads and writes but its log, laid out so that one copy carries it to
// the card and one carries it back.
#pragma once

#include <cstddef>
#include <span>

#include "engine/gpu/control.hpp"
#include "engine/memory.hpp"
#include "trace/trace.hpp"

namespace warpwalk::engine::gpu {

// In order: a Report, the parameters, the bits of the kept blocks, the extents, the buffers.
class Image {
 public:
  Image(const trace::Launch& launch, const Memory& memory);

  // Fills the bytes for a launch that finds them at `address`. The settings still lack a log.
  Settings pack(uint64_t address);
  [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }

  // What the bytes hold once they are back.
  [[nodiscard]] Report report() const;
  void unpack(Memory& memory) const;

 private:
  void put(uint64_t offset, std::span<const std::byte> bytes);

  const trace::Launch& launch_;
  const Memory& memory_;
  Settings offsets_;
  std::vector<uint64_t> buffers_;
  std::vector<std::byte> bytes_;
};

}  // namespace warpwalk::engine::gpu
