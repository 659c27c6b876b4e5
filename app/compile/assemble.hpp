// PTX to one architecture's machine code, through ptxas and nvdisasm. Neither needs a GPU.
#pragma once

#include "compile/unit.hpp"

namespace warpwalk::compile {

// What ptxas gave a kernel.
struct Usage {
  uint32_t registers = 0;     // for each thread
  uint32_t shared_bytes = 0;  // static, for each block
  uint32_t barriers = 0;
  uint32_t stack_bytes = 0;
  uint32_t spill_store_bytes = 0;
  uint32_t spill_load_bytes = 0;
};

// An instruction; or a label, which has only its `operands`.
struct SassRow {
  uint32_t address = 0;
  std::string guard;   // "@!P0"
  std::string opcode;  // "LDG.E"
  std::string operands;
  int line = 0;  // in the source; 0 for code that belongs to no line

  [[nodiscard]] bool is_label() const { return opcode.empty(); }
};

struct Sass {
  Usage usage;
  std::vector<SassRow> rows;  // without the padding at the end
};

// Both run child processes unless the answer is cached, and any thread may call them.
// `architecture` is 90 for sm_90. The listing takes about a second, ten times as long as the usage.
Result<Usage> assemble(const Unit& unit, std::string_view symbol, int architecture,
                       const std::stop_token& stop = {});
Result<Sass> disassemble(const Unit& unit, std::string_view symbol, int architecture,
                         const std::stop_token& stop = {});

}  // namespace warpwalk::compile
