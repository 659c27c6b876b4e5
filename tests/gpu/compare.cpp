#include "gpu/compare.hpp"

#include "gpu/values.hpp"

namespace warpwalk::test {
namespace {

constexpr int most_lines_for_a_place = 12;

class LaunchComparison {
 public:
  LaunchComparison(const ptx::Program& program, std::string& report)
      : program_(program), rules_(slot_rules(program)), lines_(rules_.size()), report_(report) {}

  void compare(const trace::Warp& cpu, const trace::Warp& card, int lane) {
    const std::vector<uint32_t> ours = events_of(cpu, lane);
    const std::vector<uint32_t> theirs = events_of(card, lane);
    thread_ = say("block {} thread {}", cpu.block, cpu.number * warp_size + lane);
    registers_.assign(program_.registers.size(), 0);
    if (ours.size() != theirs.size()) {
      add(0, say("runs {} instructions, but {} on the card", ours.size(), theirs.size()));
    }
    for (size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
      const trace::Event& event = cpu.events[ours[i]];
      const trace::Event& other = card.events[theirs[i]];
      if (event.pc != other.pc || has_lane(event.done ^ other.done, lane)) {
        return add(event.pc, say("the card is at {}, or its guard differs", other.pc));
      }
      if (!has_lane(event.done, lane)) continue;
      const ptx::Instruction& in = program_.code[event.pc];
      for (int slot = 0; slot < trace::slot_count(in); ++slot) {
        const uint64_t value = cpu.value(ours[i], slot, lane);
        const uint64_t real = card.value(theirs[i], slot, lane);
        if (!rules_[event.pc][slot].same(value, real)) {
          add(event.pc, say("slot {} is {:#x}, but {:#x} on the card", slot, value, real));
        }
        if (slot < trace::address_slot(in) && in.results[slot].is_register()) {
          registers_[in.results[slot].index] = value;
        }
      }
    }
  }

 private:
  void add(uint32_t pc, const std::string& what) {
    if (++lines_[pc] > most_lines_for_a_place) return;
    const ptx::Instruction& in = program_.code[pc];
    report_ += say("{} at {}, {}: {}", program_.name, pc, thread_, in.opcode);
    for (const ptx::Operand& input : in.inputs) {
      report_ += say(" {:#x}", input.is_register() ? registers_[input.index] : input.bits);
    }
    report_ += say(": {}\n", what);
  }

  const ptx::Program& program_;
  std::vector<std::vector<Rule>> rules_;
  std::vector<int> lines_;
  std::string& report_;
  std::string thread_;
  std::vector<uint64_t> registers_;
};

}  // namespace

std::string thread_differences(const trace::Trace& cpu, const trace::Trace& card) {
  if (cpu.launches.size() != card.launches.size()) return "the numbers of launches differ";
  std::string report;
  for (size_t l = 0; l < cpu.launches.size(); ++l) {
    const std::vector<trace::Warp>& warps = cpu.launches[l].warps;
    if (warps.size() != card.launches[l].warps.size()) return "the numbers of warps differ";
    LaunchComparison comparison(*cpu.launches[l].program, report);
    for (size_t w = 0; w < warps.size(); ++w) {
      for (int lane : EachLane{all_lanes}) {
        comparison.compare(warps[w], card.launches[l].warps[w], lane);
      }
    }
  }
  return report;
}

std::string memory_differences(const engine::Recording& a, const engine::Recording& b) {
  if (a.memory.size() != b.memory.size()) return "the numbers of buffers differ";
  std::string report;
  for (uint32_t number = 0; number < a.memory.size(); ++number) {
    const trace::Buffer& buffer = a.trace.buffers[number];
    const Rule rule = buffer_rule(a.trace, number);
    for (uint64_t i = 0, lines = 0; i < buffer.count && lines < most_lines_for_a_place; ++i) {
      if (rule.same(a.element(number, i), b.element(number, i))) continue;
      report += say("{}[{}] is {:#x} against {:#x}\n", buffer.name, i, a.element(number, i),
                    b.element(number, i));
      ++lines;
    }
  }
  return report;
}

}  // namespace warpwalk::test
