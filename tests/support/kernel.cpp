#include "support/kernel.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "base/text.hpp"

namespace warpwalk::test {

void give_up(const Diagnostic& diagnostic) { throw std::runtime_error(diagnostic.text()); }

Path write(const std::string& name, const std::string& text) {
  const testing::TestInfo& info = *testing::UnitTest::GetInstance()->current_test_info();
  const Path path =
      Path(testing::TempDir()) / "warpwalk-tests" / info.test_suite_name() / info.name() / name;
  std::filesystem::create_directories(path.parent_path());
  must(write_file(path, text));
  return path;
}

Array ints(std::string name, const std::vector<int32_t>& values) {
  Array array{std::move(name)};
  for (int32_t value : values) array.elements.push_back(from_integer(value, Type::s32));
  return array;
}

Array zeros(std::string name, size_t count, Type type) {
  return {std::move(name), type, std::vector<uint64_t>(count)};
}

Result<engine::Recording> launch(const Path& file, const trace::Shape& shape,
                                 const std::vector<Argument>& arguments,
                                 const engine::Options& options, const std::string& kernel,
                                 const compile::Options& compiling) {
  const auto unit = TRY(compile::load(file, compiling));
  const compile::Kernel* found = TRY(unit->find(kernel));
  const auto program = TRY(auto(found->program));
  if (arguments.size() != program->params.size()) return fail("wrong number of arguments");
  engine::Machine machine = TRY(engine::Machine::start(unit->module, options));
  engine::Bytes params(program->param_bytes);
  for (size_t i = 0; i < arguments.size(); ++i) {
    uint64_t bits = 0;
    if (const auto* array = std::get_if<Array>(&arguments[i])) {
      const uint32_t buffer =
          TRY(machine.allocate(array->name, array->type, array->elements.size()));
      machine.write(buffer, 0, array->elements);
      bits = ptx::buffer_address(buffer);
    } else {
      bits = std::get<uint64_t>(arguments[i]);
    }
    std::memcpy(&params[program->params[i].offset], &bits, program->params[i].bytes);
  }
  TRY(machine.launch(program, shape, std::move(params)));
  return std::move(machine).finish();
}

std::vector<int64_t> integers(const engine::Recording& recording, const std::string& buffer) {
  const trace::Buffer* found = find_named(recording.trace.buffers, buffer);
  if (found == nullptr) give_up({{}, "no buffer " + buffer});
  std::vector<int64_t> values(found->count);
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<int64_t>(
        extend(recording.element(found - recording.trace.buffers.data(), i), found->type));
  }
  return values;
}

}  // namespace warpwalk::test
