// A small kernel that has run, and all that is said about it.
#pragma once

#include <algorithm>

#include "explain/notes.hpp"
#include "support/kernel.hpp"

namespace warpwalk::explain {

using Lines = std::vector<std::string>;

// Eight threads run a kernel that takes (int* a, float* x, int n), with a[i] = 10 − i, x[i] = i / 2
// and n = 16.
class Ran {
 public:
  Ran(const std::string& file, const std::string& text, bool debug = false)
      : recording_(record(test::write(file, text), debug)), timeline_(recording_.trace, {}) {}

  [[nodiscard]] Lines notes(int lane) const {
    Lines lines;
    for (const trace::Act& act : acts(lane)) lines.push_back(describe(timeline_, act).text);
    return lines;
  }

  // What the tooltips say of the registers of every instruction.
  [[nodiscard]] Lines meanings(int lane) const {
    Lines lines;
    for (const trace::Act& act : acts(lane)) {
      for (const Gloss& row : gloss_registers(timeline_, act)) lines.push_back(row.meaning);
    }
    return lines;
  }

  [[nodiscard]] Note::Tone tone(int lane, const std::string& text) const {
    const Lines lines = notes(lane);
    return describe(timeline_, acts(lane).at(std::ranges::find(lines, text) - lines.begin())).tone;
  }

  [[nodiscard]] Lines outline() const {
    const ptx::Program& program = *recording_.trace.launches[0].program;
    Lines lines;
    for (uint32_t pc = 0; pc < program.code.size(); ++pc)
      lines.push_back(describe(program, pc).text);
    return lines;
  }

  [[nodiscard]] const ptx::Instruction& instruction(uint32_t pc) const {
    return recording_.trace.launches[0].program->code[pc];
  }

 private:
  static engine::Recording record(const Path& file, bool debug) {
    test::Array a{"a", Type::s32};
    test::Array x{"x", Type::f32};
    for (int i = 0; i < 16; ++i) {
      a.elements.push_back(from_integer(10 - i, Type::s32));
      x.elements.push_back(from_double(i / 2.0, Type::f32));
    }
    return test::must(
        test::launch(file, {.block = {8, 1, 1}}, {a, x, uint64_t{16}}, {}, {}, {.debug = debug}));
  }

  // The last thousand.
  [[nodiscard]] std::vector<trace::Act> acts(int lane) const {
    const uint32_t count = recording_.trace.launches[0].warps[0].events.size();
    std::vector<trace::Act> all;
    for (uint32_t e = count - std::min(count, 1000U); e < count; ++e)
      all.push_back({0, 0, e, lane});
    return all;
  }

  engine::Recording recording_;
  trace::Timeline timeline_;
};

inline Ran cuda(const std::string& body, bool debug = false) {
  return {"k.cu",
          "__global__ void k(int* a, float* x, int n) { int t = threadIdx.x;\n" + body + "\n}",
          debug};
}

inline constexpr size_t set_up = 8;  // instructions before the body

inline Ran assembly(const std::string& body) {
  return {"k.ptx", R"(.version 8.0
    .target sm_80
    .address_size 64
    .visible .entry k(.param .u64 a, .param .u64 x, .param .u32 n) {
    .reg .pred %p<3>, %low; .reg .b32 %r<5>, %t, %seven; .reg .f32 %f<3>, %half;
    .reg .b64 %rd<4>, %a, %x; .shared .align 4 .b8 s[32];
    ld.param.u64 %a, [a]; ld.param.u64 %x, [x]; mov.u32 %t, %tid.x; mov.u32 %seven, 7;
    mov.f32 %half, 0.5; setp.lt.u32 %low, %t, 5; mov.u32 %r4, s; st.shared.u32 [s], %t;
  )" + body + " }"};
}

}  // namespace warpwalk::explain
