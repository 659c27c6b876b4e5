// warpwalk run
#include <cmath>

#include "base/text.hpp"
#include "cli/json.hpp"
#include "cli/target.hpp"
#include "engine/gpu/card.hpp"

namespace warpwalk::cli {
namespace {

constexpr uint64_t most_printed = 64;
constexpr std::array verdicts = {"none", "passed", "failed"};

Json element_json(uint64_t bits, Type type) {
  if (is_signed(type)) return static_cast<int64_t>(extend(bits, type));
  if (!is_float(type)) return bits;
  const double value = to_double(bits, type);
  if (!std::isfinite(value)) return std::isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
  // The shortest digits that name this float, not all those of the double that holds it.
  return type == Type::f32 ? std::strtod(say("{}", static_cast<float>(value)).c_str(), nullptr)
                           : value;
}

void print_json(const lesson::Outcome& outcome, size_t steps, bool buffers) {
  const engine::Recording& recording = outcome.recording;
  Json report = {{"format", 1},
                 {"engine", recording.on_card ? "gpu" : "cpu"},
                 {"check", verdicts[static_cast<size_t>(outcome.check.verdict)]},
                 {"steps", steps}};
  if (buffers) report["buffers"] = Json::object();
  for (uint32_t number = 0; buffers && number < recording.trace.buffers.size(); ++number) {
    const trace::Buffer& buffer = recording.trace.buffers[number];
    Json& elements = report["buffers"][buffer.name] = Json::array();
    for (uint64_t i = 0; i < buffer.count; ++i)
      elements.push_back(element_json(recording.element(number, i), buffer.type));
  }
  if (const trace::Finding* finding = recording.trace.finding()) {
    report["findings"].push_back({{"kind", finding->kind},
                                  {"severity", "error"},
                                  {"line", finding->diagnostic.place.line},
                                  {"message", finding->diagnostic.message}});
  }
  print(report);
}

void print_text(const lesson::Outcome& outcome, size_t steps, bool buffers) {
  const engine::Recording& recording = outcome.recording;
  std::cout << say("engine: {}\ncheck: {}\nsteps: {}\n",
                   recording.on_card ? "gpu, " + outcome.request.running.card->name : "cpu",
                   verdicts[static_cast<size_t>(outcome.check.verdict)], steps);
  for (uint32_t number = 0; buffers && number < recording.trace.buffers.size(); ++number) {
    const trace::Buffer& buffer = recording.trace.buffers[number];
    std::cout << say("{} {}[{}]:", buffer.name, element_name(buffer.type), buffer.count);
    for (uint64_t i = 0; i < std::min(buffer.count, most_printed); ++i)
      std::cout << ' ' << format_value(recording.element(number, i), buffer.type, 7);
    std::cout << (buffer.count > most_printed ? " ... (--json prints all)\n" : "\n");
  }
}

}  // namespace

Result<int> run(const Arguments& arguments) {
  lesson::Request request = TRY(read_request(arguments));
  request.running = TRY(choose_engine(arguments)).options;
  const lesson::Outcome outcome = TRY(lesson::record(std::move(request)));
  const size_t steps = trace::cut_phases(outcome.recording.trace, outcome.ending_lines).size();
  (arguments.json ? print_json : print_text)(outcome, steps, !arguments.no_buffers);
  return report_trouble(outcome);
}

}  // namespace warpwalk::cli
