// PTX in plain words: what an instruction did for one thread, and what its parts mean.
#pragma once

#include <string>
#include <vector>

#include "trace/timeline.hpp"

namespace warpwalk::explain {

struct Note {
  enum class Tone : uint8_t {
    plain,
    quiet,  // address arithmetic and other bookkeeping, or an instruction that the lane sat out
    read,
    write,
  };
  std::string text;  // short enough for a column beside the code: "read s[7] = 25"
  Tone tone = Tone::plain;
};

// What the instruction did for this lane, with its real values. The lane may be any of the warp's,
// also one that was not active or whose guard was false.
Note describe(const trace::Timeline& timeline, const trace::Act& act);

// What the instruction does, with no values: for code that the thread has not run.
Note describe(const ptx::Program& program, uint32_t pc);

// A row of a tooltip: a word of the instruction, and what it means or holds.
struct Gloss {
  std::string word;
  std::string meaning;
};

// The guard, the opcode, and each modifier and type, in the order written.
std::vector<Gloss> gloss_opcode(const ptx::Instruction& in);

// Each register that the instruction reads or writes: its value for this lane, and the parameter,
// thread index or loaded cell that it stems from. {"%r4", "5, which is threadIdx.x"}
std::vector<Gloss> gloss_registers(const trace::Timeline& timeline, const trace::Act& act);

}  // namespace warpwalk::explain
