#include "lesson/differences.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.hpp"

namespace warpwalk::lesson {
namespace {

using analysis::Counter;
using analysis::CounterInfo;

// Of the lanes that the warps' instructions had room for.
double lanes_used(const Run& run) {
  const analysis::Counters& total = run.counts.total;
  return 100.0 * static_cast<double>(total[Counter::thread_instructions]) /
         static_cast<double>(std::max<uint64_t>(1, warp_size * total[Counter::warp_instructions]));
}

std::string shape_text(const Run& run) {
  const trace::Shape& shape = run.trace().launches.front().shape;
  return say("{} of {}", counted(shape.blocks(), "block"), counted(shape.block_warps(), "warp"));
}

}  // namespace

std::string distinction(const Run& run, const Run& other) {
  std::vector<std::string> parts;
  if (run.variant != other.variant) parts.push_back(run.variant->title);
  if (run.values.graph_name != other.values.graph_name) parts.push_back(run.values.graph_name);
  if (run.request.compiling.debug != other.request.compiling.debug)
    parts.emplace_back(run.request.compiling.debug ? "as written" : "optimised");
  for (const Param& param : run.request.lesson->params) {
    std::string label = param.label;
    if (!parts.empty() && !label.empty())
      label[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(label[0])));
    const auto number = run.values.numbers.find(param.name);
    if (number != run.values.numbers.end() &&
        number->second != other.values.numbers.at(param.name)) {
      parts.push_back(say("{} {:.10g}", label, number->second));
    }
  }
  if (run.values.lists != other.values.lists)
    parts.emplace_back(run.values.lists.empty() ? "default input" : "typed input");
  return join(parts, ", ");
}

std::string change_text(double from, double to) {
  if (from == to) return "the same";
  if (from == 0 || to == 0) return to == 0 ? "none left" : "new";
  if (to >= 2 * from) return say("{:.{}f}× as many", to / from, to >= 10 * from ? 0 : 1);
  const double percent = 100 * std::abs(to - from) / from;
  return say("{:.{}f}% {}", percent, percent < 1 || percent > 99 ? 1 : 0,
             to > from ? "more" : "fewer");
}

Caption compare(const Run& pinned, const Run& present) {
  if (distinction(present, pinned).empty()) {
    return {"The left run is pinned. Now change the block size or the variant.",
            "Both sides step together, and the counters that differ light up."};
  }
  const auto size_of_change = [&](const CounterInfo& info) {
    return std::abs(std::log((static_cast<double>(present.counts.total[info.counter]) + 1) /
                             (static_cast<double>(pinned.counts.total[info.counter]) + 1)));
  };
  std::vector<CounterInfo> changed(analysis::all_counters().begin(),
                                   analysis::all_counters().end());
  std::erase_if(changed, [&](const CounterInfo& info) { return size_of_change(info) == 0; });
  std::ranges::stable_sort(changed, std::greater{}, size_of_change);
  std::vector<std::string> parts;
  for (size_t i = 0; i < std::min<size_t>(changed.size(), 3); ++i) {
    parts.push_back(say("{} from {} to {}", changed[i].label,
                        with_commas(pinned.counts.total[changed[i].counter]),
                        with_commas(present.counts.total[changed[i].counter])));
  }
  const std::string before = shape_text(pinned);
  const std::string after = shape_text(present);
  return {say("{}: {}.", distinction(present, pinned),
              parts.empty() ? "no counter changes" : join(parts, ", ")),
          say("The first launch has {}{}. An instruction runs on {:.0f}% of its warp's 32 lanes on "
              "average, against {:.0f}% when pinned.",
              after, before == after ? " on both sides" : ", where it had " + before,
              lanes_used(present), lanes_used(pinned))};
}

}  // namespace warpwalk::lesson
