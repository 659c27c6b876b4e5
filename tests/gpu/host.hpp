// A host program for tests, and the card that it may run on.
#pragma once

#include "engine/gpu/card.hpp"
#include "support/kernel.hpp"

namespace warpwalk::test {

// tests/gpu. WARPWALK_TEST_FOLDER names the tests folder where the tree has moved since the build.
Path gpu_folder();

// Opened once.
const Result<std::shared_ptr<engine::gpu::Card>>& card();
// For a run that fails unless the card does it all.
engine::Options on_card();

#define NEED_CARD() \
  if (!test::card()) GTEST_SKIP() << test::card().error().text()

class Host {
 public:
  Host(const Path& file, const compile::Options& compiling, const engine::Options& options);

  // Gives the buffer's address.
  uint64_t buffer(const Array& array);
  void write(uint64_t address, const std::vector<uint64_t>& elements);
  [[nodiscard]] uint64_t first_element(uint64_t address) const;
  // A parameter takes a word for every 8 of its bytes, or fewer.
  void launch(const std::string& kernel, const trace::Shape& shape,
              const std::vector<uint64_t>& words);

  engine::Recording finish() { return must(std::move(machine_).finish()); }

 private:
  std::shared_ptr<const compile::Unit> unit_;
  engine::Machine machine_;
};

// Enough blocks for this many threads.
trace::Shape covering(uint64_t threads, uint64_t block, uint64_t shared_bytes = 0);

}  // namespace warpwalk::test
