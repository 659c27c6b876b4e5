// The race-free runs on which the engines must agree.
#pragma once

#include <functional>
#include <ostream>

#include "gpu/host.hpp"

namespace warpwalk::test {

struct Case {
  std::string name;
  std::function<Path()> source;  // a .cu or .ptx file
  std::function<void(Host&)> drive;
  compile::Options compiling;
  int architecture = 75;

  [[nodiscard]] std::string ptx() const;
  // `instead` is a file to use in place of the source.
  [[nodiscard]] engine::Recording run(const engine::Options& options = {},
                                      const Path& instead = {}) const;
};

inline void PrintTo(const Case& shown, std::ostream* out) { *out << shown.name; }

const std::vector<Case>& cases();
const Case& find_case(std::string_view name);

// Gives `suite` a test for each case.
#define FOR_EACH_CASE(suite)                                          \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(test::cases()), \
                           testing::PrintToStringParamName())

#define NEED_CARD_FOR(own)                                \
  NEED_CARD();                                            \
  if ((*test::card())->architecture < (own).architecture) \
  GTEST_SKIP() << "the case needs sm_" << (own).architecture

}  // namespace warpwalk::test
