// Buffers and launches with no probes, no rehearsal and no record: for sizes that fill a card.
#pragma once

#include <span>
#include <stop_token>

#include "engine/memory.hpp"
#include "trace/trace.hpp"

namespace warpwalk::engine {

// Its parameters name buffer i by ptx::buffer_address(i).
struct PlainLaunch {
  std::shared_ptr<const ptx::Program> program;
  trace::Shape shape;
  Bytes params;

  // The buffer that a parameter points to.
  [[nodiscard]] std::optional<uint32_t> buffer_of(size_t param, size_t buffers) const;
};

// One thread at a time may use it. Work may still be under way when a call returns.
class Plain {
 public:
  virtual ~Plain() = default;

  // How many bytes all its buffers together could have.
  virtual Result<uint64_t> room() = 0;
  // Drops the buffers from this number on.
  virtual void keep(size_t buffers) = 0;
  // The next buffer. What it holds is unknown.
  virtual Result<> add(const trace::Buffer& buffer) = 0;

  virtual Result<> zero(uint32_t buffer) = 0;
  virtual Result<> write(uint32_t buffer, uint64_t offset, std::span<const uint8_t> bytes) = 0;
  virtual Result<> read(uint32_t buffer, uint64_t offset, std::span<uint8_t> bytes) = 0;
  virtual Result<> launch(const PlainLaunch& launch, const std::stop_token& stop) = 0;
  virtual Result<> wait() { return {}; }
};

std::unique_ptr<Plain> plain_on_cpu();

}  // namespace warpwalk::engine
