// warpwalk-compile FILE INSTANCE OPTION... < source > PTX
//
// NVRTC in a process of its own: it can be cancelled and capped, and the window starts without
// loading it. With no arguments, this prints NVRTC's version.
#include <dlfcn.h>
#include <nvrtc.h>
#include <sys/resource.h>

#include <filesystem>
#include <iostream>
#include <iterator>
#include <memory>
#include <vector>

namespace {

// Kernels include these out of habit. NVRTC has no host headers, but builds in the device side of
// most of them.
constexpr const char* integer_names =
    "#pragma once\n#include <cuda/std/cstdint>\nnamespace std { using ::int8_t, ::int16_t, "
    "::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::size_t; }";
constexpr const char* float_limits = "#include <cuda/std/cfloat>";
constexpr const char* integer_limits = "#include <cuda/std/climits>";
constexpr const char* maths =
    "#define INFINITY __int_as_float(0x7f800000)\n#define NAN __int_as_float(0x7fffffff)\n"
    "#define M_PI 3.14159265358979323846";
constexpr std::pair<const char*, const char*> stand_ins[] = {{"stdint.h", integer_names},
                                                             {"cstdint", integer_names},
                                                             {"float.h", float_limits},
                                                             {"cfloat", float_limits},
                                                             {"limits.h", integer_limits},
                                                             {"climits", integer_limits},
                                                             {"math.h", maths},
                                                             {"cmath", maths},
                                                             {"stdio.h", ""},
                                                             {"cstdio", ""},
                                                             {"stdlib.h", ""},
                                                             {"cstdlib", ""},
                                                             {"stddef.h", ""},
                                                             {"cstddef", ""},
                                                             {"assert.h", ""},
                                                             {"cassert", ""},
                                                             {"cuda.h", ""},
                                                             {"cuda_runtime.h", ""},
                                                             {"device_launch_parameters.h", ""}};

std::filesystem::path cuda_headers() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&nvrtcVersion), &library);
  return std::filesystem::canonical(library.dli_fname).parent_path().parent_path() / "include";
}

void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) throw std::runtime_error(nvrtcGetErrorString(result));
}

std::string text_of(nvrtcProgram program, auto get_size, auto get) {
  size_t size = 0;
  check(get_size(program, &size));
  std::string text(size, '\0');
  check(get(program, text.data()));
  text.resize(size - 1);
  return text;
}

void compile(const char* file, const char* instance, std::vector<const char*> options) {
  const std::string source(std::istreambuf_iterator<char>(std::cin), {});
  std::vector<const char*> names;
  std::vector<const char*> headers;
  for (const auto& [name, text] : stand_ins) {
    names.push_back(name);
    headers.push_back(text);
  }
  nvrtcProgram program = nullptr;
  check(nvrtcCreateProgram(&program, source.c_str(), file, static_cast<int>(names.size()),
                           headers.data(), names.data()));
  const auto destroy = [](nvrtcProgram* owned) { nvrtcDestroyProgram(owned); };
  const std::unique_ptr<nvrtcProgram, decltype(destroy)> owner(&program);
  if (*instance != '\0') check(nvrtcAddNameExpression(program, instance));

  const std::string cuda = "-I" + cuda_headers().string();
  const std::string cccl = cuda + "/cccl";
  options.insert(options.end(), {cuda.c_str(), cccl.c_str()});
  const nvrtcResult result =
      nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());
  std::cerr << text_of(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
  check(result);
  std::cout << text_of(program, nvrtcGetPTXSize, nvrtcGetPTX);
}

}  // namespace

int main(int argc, char** argv) try {
  const rlimit memory{rlim_t{4} << 30, rlim_t{4} << 30};
  setrlimit(RLIMIT_DATA, &memory);
  if (argc >= 3) {
    compile(argv[1], argv[2], {argv + 3, argv + argc});
  } else {
    int major = 0;
    int minor = 0;
    check(nvrtcVersion(&major, &minor));
    std::cout << major << '.' << minor;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
