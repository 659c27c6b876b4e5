// Runs a kernel from text, for tests.
#pragma once

#include <variant>

#include "compile/unit.hpp"
#include "engine/machine.hpp"

namespace warpwalk::test {

// The value of a Result; a Diagnostic fails the test with its text.
[[noreturn]] void give_up(const Diagnostic& diagnostic);
template <class T>
T must(Result<T> result) {
  if (!result) give_up(result.error());
  return *std::move(result);
}

// Writes a file into a folder of the running test's own.
Path write(const std::string& name, const std::string& text);

struct Array {
  std::string name;
  Type type = Type::s32;
  std::vector<uint64_t> elements;
};
// A buffer, or the bits of a scalar.
using Argument = std::variant<Array, uint64_t>;

Array ints(std::string name, const std::vector<int32_t>& values);
Array zeros(std::string name, size_t count, Type type = Type::s32);

// Launches a kernel once. `kernel` may be empty where the file has just one.
Result<engine::Recording> launch(const Path& file, const trace::Shape& shape,
                                 const std::vector<Argument>& arguments,
                                 const engine::Options& options = {},
                                 const std::string& kernel = {},
                                 const compile::Options& compiling = {});

// A buffer's elements at the end of the run, widened with their sign.
std::vector<int64_t> integers(const engine::Recording& recording, const std::string& buffer);

}  // namespace warpwalk::test
