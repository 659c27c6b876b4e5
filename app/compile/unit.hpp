// A .cu or .ptx file, with its kernels ready to launch.
#pragma once

#include <memory>
#include <stop_token>

#include "compile/compiler.hpp"
#include "compile/signatures.hpp"
#include "ptx/module.hpp"
#include "ptx/program.hpp"

namespace warpwalk::compile {

struct Kernel {
  std::string name;  // as the source spells it
  std::string symbol;
  std::vector<Parameter> params;
  Result<std::shared_ptr<const ptx::Program>> program;  // or what it needs that we lack
};

struct Unit {
  std::string source;
  ptx::Module module;
  std::vector<Kernel> kernels;
  std::string ptx;                     // the text of `module`
  std::vector<std::string> templates;  // kernel templates with no instance in `kernels`

  // By plain or mangled name. An empty name means the only kernel.
  [[nodiscard]] Result<const Kernel*> find(std::string_view name) const;
};

// How to launch the kernel template of this name.
std::string template_advice(std::string_view name);

// Compiles unless the same text and options were compiled before. Any thread may call it.
Result<std::shared_ptr<const Unit>> load(const Path& file, const Options& options = {},
                                         const std::stop_token& stop = {});

}  // namespace warpwalk::compile
