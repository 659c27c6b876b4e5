#include "lesson/sweep.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace warpwalk::lesson {
namespace {

constexpr size_t most_points = 10'000;

Result<Request> moved_to(Request request, const Settings& at) {
  trace::Shape& shape = request.launch.shape;
  for (const auto& [name, value] : at) {
    if (request.lesson) {
      (name == "variant" ? request.variant : request.settings[name]) = value;
    } else {
      (name == "block"  ? shape.block[0]
       : name == "grid" ? shape.grid[0]
                        : shape.shared_bytes) = TRY(parse_value(value, Type::u64));
    }
  }
  return request;
}

}  // namespace

Result<std::vector<SweepPoint>> plan_sweep(const Request& base, const std::vector<Axis>& axes) {
  std::vector<std::string> names = {"block", "grid", "shared"};
  if (base.lesson) {
    names = {"variant"};
    for (const Param& param : base.lesson->params) names.push_back(param.name);
  }
  std::vector<Settings> places(1);
  for (const Axis& axis : axes) {
    if (!std::ranges::contains(names, axis.name))
      return fail("{}", unknown_choice("parameter", axis.name, names));
    if (places.front().contains(axis.name)) return fail("{} is swept twice", axis.name);
    if (axis.values.empty() || places.size() * axis.values.size() > most_points) {
      return fail("a sweep has from 1 to {} points", with_commas(most_points));
    }
    for (const Settings& place : std::exchange(places, {})) {
      for (const std::string& value : axis.values) places.emplace_back(place)[axis.name] = value;
    }
  }
  std::vector<SweepPoint> points;
  points.reserve(places.size());
  for (const Settings& at : places) points.push_back({at, moved_to(base, at)});
  return points;
}

std::vector<std::string> sweep_values(const Param& param, const Values& values, size_t most) {
  const std::vector<double> stops = offers(param, values);
  if (stops.empty()) return {};
  std::vector<double> chosen = {values.numbers.at(param.name)};
  const size_t count = std::min(stops.size(), most);
  for (size_t i = 0; i < count; ++i)
    chosen.push_back(stops[i * (stops.size() - 1) / std::max<size_t>(count - 1, 1)]);
  std::ranges::sort(chosen);
  std::vector<std::string> texts;
  for (const double value : chosen) {
    if (std::string text = say("{:.10g}", value); texts.empty() || texts.back() != text)
      texts.push_back(std::move(text));
  }
  return texts;
}

}  // namespace warpwalk::lesson
