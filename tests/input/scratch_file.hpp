// A file that lasts as long as the test needs it.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include "base/files.hpp"

namespace warpwalk::input {

class ScratchFile {
 public:
  ScratchFile(std::string_view name, std::string_view text)
      : path(Path(testing::TempDir()) / say("warpwalk-{}-{}", getpid(), name)) {
    EXPECT_TRUE(write_file(path, text));
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path); }

  const Path path;
};

}  // namespace warpwalk::input
