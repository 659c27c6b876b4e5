#include "gui/occupancy/made_up.hpp"

#include <charconv>

#include "base/text.hpp"

namespace warpwalk::gui {
namespace {

using analysis::Demand;
using analysis::Sm;

// A figure of the SM, or else of the block.
struct Field {
  std::string_view name;
  std::string_view label;
  uint64_t least;
  uint64_t most;
  uint64_t Sm::* of_sm = nullptr;
  uint64_t Demand::* of_block = nullptr;
};
constexpr uint64_t plenty = uint64_t{1} << 24;
constexpr Field fields[] = {
    {"threads", "SM's threads", 32, 16384, &Sm::threads},
    {"slots", "Block slots", 1, 256, &Sm::block_slots},
    {"registers", "Registers", 1, plenty, &Sm::registers},
    {"shared", "Shared bytes", 1, plenty, &Sm::shared_bytes},
    {"block-threads", "Block's threads", 1, 1024, nullptr, &Demand::threads},
    {"block-registers", "Registers each", 0, 255, nullptr, &Demand::registers},
    {"block-shared", "Shared bytes", 0, plenty, nullptr, &Demand::shared_bytes}};

}  // namespace

std::optional<uint64_t> MadeUp::typed(size_t field) const {
  std::string digits = texts_[field];
  std::erase_if(digits, [](char c) { return c == ',' || c == ' '; });
  const bool kibi = digits.ends_with('k') || digits.ends_with('K');
  const char* last = digits.data() + digits.size() - (kibi ? 1 : 0);
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), last, number);
  const uint64_t value = uint64_t{number} * (kibi ? 1024 : 1);
  if (error != std::errc{} || end != last) return std::nullopt;
  if (value < fields[field].least || value > fields[field].most) return std::nullopt;
  return value;
}

bool MadeUp::refused(size_t field) const { return !trim(texts_[field]).empty() && !typed(field); }

Sm MadeUp::sm() const {
  Sm sm{.rounding = rounding};
  for (size_t i = 0; i < field_count; ++i) {
    if (const auto figure = fields[i].of_sm) sm.*figure = typed(i).value_or(sm.*figure);
  }
  return sm;
}

Demand MadeUp::demand(Demand kernel) const {
  for (size_t i = 0; i < field_count; ++i) {
    if (const auto figure = fields[i].of_block) kernel.*figure = typed(i).value_or(kernel.*figure);
  }
  return kernel;
}

std::string MadeUp::complaint() const {
  for (size_t i = 0; i < field_count; ++i) {
    if (!refused(i)) continue;
    return say("{}: '{}' is left out. Type a whole number from {} to {}.", fields[i].label,
               texts_[i], fields[i].least, with_commas(fields[i].most));
  }
  return "";
}

void MadeUp::draw(const Ui& ui, Rect row, const Demand& kernel) {
  const float between = ui.px(32);
  const float pitch = (row.w - between + ui.px(8)) / field_count;
  for (size_t i = 0; i < field_count; ++i) {
    const Field& field = fields[i];
    if (field.of_block == &Demand::threads) cut_left(row, between);
    Rect cell = cut_left(row, pitch);
    cut_right(cell, ui.px(8));
    const Style style = ui.small(refused(i) ? ui.palette.hazard : ui.palette.muted);
    const Rect label = cut_top(cell, ui.px(24));
    ui.text({label.x, label.middle().y}, ui.fitted(field.label, style, label.w), style);
    const uint64_t usual = field.of_sm != nullptr ? Sm{}.*field.of_sm : kernel.*field.of_block;
    ui.field(say("made-up:{}", field.name), cell, texts_[i], std::to_string(usual));
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
      ui.tip(say("From {} to {}. Left empty, it is {}.", field.least, with_commas(field.most),
                 field.of_sm != nullptr ? with_commas(usual) : "the kernel's own"));
    }
    if (refused(i)) ui.outline(cell, ui.palette.hazard, 6, 2);
  }
}

}  // namespace warpwalk::gui
