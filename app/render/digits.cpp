#include "render/digits.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace warpwalk::render {
namespace {

constexpr size_t most_lettered_cells = 6'000;

size_t characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

std::string written(uint64_t bits, const scene::Group& group, int dropped) {
  const double value = to_double(bits, group.type);
  if (group.negative_is_none && value < 0) return "–";
  std::string text = format_value(bits, group.type, 5 - dropped);
  if (is_float(group.type) && group.decimals >= 0 && std::abs(value) < 1e7) {
    text = say("{:.{}f}", value, std::max(0, group.decimals - dropped));
  }
  if (!text.starts_with('-')) return text;
  return text.find_first_not_of("-0.") == text.npos ? text.substr(1) : "−" + text.substr(1);
}

void choose_size(const scene::Group& group, const std::vector<uint64_t>& values, scene::Rect box,
                 float scale, Lettering& plan) {
  const float smallest = std::max(10.0F, 12 * scale);
  const float largest = std::min(box.h * 0.78F, 26 * scale);
  const float room = box.w - std::max(3.0F, box.w * 0.14F);
  if (!group.digits || largest < smallest || room < smallest * digit_width ||
      values.size() > most_lettered_cells)
    return;
  const float comfortable = std::min(largest, smallest * 1.25F);
  for (plan.dropped = 0;; ++plan.dropped) {
    std::vector<size_t> lengths;
    for (const uint64_t bits : values)
      lengths.push_back(characters(written(bits, group, plan.dropped)));
    std::ranges::sort(lengths);
    const auto size_for = [&](size_t length) {
      return std::floor(std::min(largest, room / (digit_width * static_cast<float>(length))));
    };
    if (size_for(lengths.back()) < std::floor(comfortable) && is_float(group.type) &&
        plan.dropped < 2)
      continue;
    // A few long values do not cost all the others their digits.
    if (size_for(lengths[lengths.size() * 9 / 10]) < smallest) return;
    plan.size = std::max(smallest, size_for(lengths.back()));
    plan.room = static_cast<size_t>(room / (digit_width * plan.size) + 0.01F);
    return;
  }
}

}  // namespace

std::vector<Lettering> plan_lettering(const scene::Frame& frame, std::span<const uint64_t> values,
                                      float scale) {
  std::vector<Lettering> plans(frame.groups.size());
  for (size_t number = 0; number < plans.size(); ++number) {
    const scene::Group& group = frame.groups[number];
    std::vector<uint64_t> held;
    scene::Rect smallest{0, 0, FLT_MAX, FLT_MAX};
    for (const scene::Cell& cell : frame.cells) {
      if (cell.group != number || cell.slot == scene::no_slot) continue;
      held.push_back(values[cell.slot]);
      smallest = {0, 0, std::min(smallest.w, cell.box.w), std::min(smallest.h, cell.box.h)};
    }
    if (held.empty()) continue;
    Lettering& plan = plans[number];
    std::tie(plan.lowest, plan.highest) = std::pair(FLT_MAX, -FLT_MAX);
    for (const uint64_t bits : held) {
      const auto value = static_cast<float>(to_double(bits, group.type));
      if (!std::isfinite(value) || (group.negative_is_none && value < 0)) continue;
      plan.lowest = std::min(plan.lowest, value);
      plan.highest = std::max(plan.highest, value);
    }
    choose_size(group, held, smallest, scale, plan);
    plan.shading = plan.size == 0 ? 0.9F : group.shaded ? 0.3F : 0.06F;
  }
  return plans;
}

std::string digits_of(uint64_t bits, const scene::Group& group, const Lettering& lettering) {
  const std::string text = written(bits, group, lettering.dropped);
  return characters(text) <= lettering.room ? text : "…";
}

}  // namespace warpwalk::render
