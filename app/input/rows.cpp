#include "input/rows.hpp"

#include <algorithm>
#include <ranges>

#include "base/text.hpp"
#include "input/words.hpp"

namespace warpwalk::input {
namespace {

// "3 4", "3\t4" or "3 4 0,5"
bool starts_with_two_ids(std::string_view line) {
  const size_t gap = line.find_first_of(" \t");
  if (gap == std::string_view::npos) return false;
  const std::string_view rest = trim(line.substr(gap));
  return all_digits(line.substr(0, gap)) && all_digits(rest.substr(0, rest.find_first_of(" \t")));
}

// Outside quotes, and before any attributes in braces.
bool has_separator(std::string_view line, char separator) {
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == separator || c == '{')) return c == separator;
  }
  return false;
}

}  // namespace

std::string Row::quoted() const { return say("'{}'", excerpt(join(cells, " "))); }

Rows::Rows(std::string file, std::string_view text, char separator)
    : file_(std::move(file)), rest_(text), separator_(separator) {}

void Rows::skip_blanks() {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && separator_ != '\t')) {
    rest_.remove_prefix(1);
  }
}

// In a table, "#" alone heads a column and "#tag" is a name.
bool Rows::take_comment_mark() {
  if (!rest_.starts_with('#') && !rest_.starts_with('%')) return false;
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  const bool is_cell = separator_ != ' ' && has_separator(line, separator_) &&
                       (line[1] == separator_ || is_letter(line[1]));
  if (!is_cell) rest_.remove_prefix(1);
  return !is_cell;
}

Result<std::string> Rows::take_quoted() {
  std::string cell;
  while (consume_prefix(rest_, "\"")) {
    const size_t close = rest_.find('"');
    if (close == std::string_view::npos) return fail_at({file_, line_}, "a quote is never closed");
    cell += rest_.substr(0, close);
    rest_.remove_prefix(close + 1);
    if (rest_.starts_with('"')) cell += '"';
  }
  const size_t before = rest_.size();
  skip_blanks();
  const bool ended = separator_ == ' ' ? rest_.size() < before : rest_.starts_with(separator_);
  if (!ended && !rest_.empty() && !rest_.starts_with('\n')) {
    return fail_at({file_, line_}, "a quote is not closed at the end of its cell");
  }
  line_ += static_cast<int>(std::ranges::count(cell, '\n'));
  return std::string(trim(cell));
}

Result<> Rows::take_row(Row& row) {
  const auto ends_cell = [&](char c) {
    return c == '\n' || c == separator_ || (c == '\t' && separator_ == ' ');
  };
  row.line = ++line_;
  row.cells.clear();
  skip_blanks();
  row.comment = take_comment_mark();
  for (skip_blanks(); !rest_.empty() && !consume_prefix(rest_, "\n"); skip_blanks()) {
    // NetworkX ends each edge with its attributes, and people end some with a remark.
    if (separator_ == ' ' && row.cells.size() >= 2 && (rest_[0] == '{' || rest_[0] == '#')) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (rest_[0] == '"' && !row.comment) {
      row.cells.push_back(TRY(take_quoted()));
    } else {
      const size_t length = std::ranges::find_if(rest_, ends_cell) - rest_.begin();
      row.cells.emplace_back(trim(rest_.substr(0, length)));
      rest_.remove_prefix(length);
    }
    if (rest_.starts_with(separator_)) rest_.remove_prefix(1);
  }
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  return {};
}

Result<bool> Rows::next(Row& row) {
  while (!rest_.empty()) {
    TRY(take_row(row));
    if (!row.cells.empty()) return true;
  }
  return false;
}

Result<bool> Rows::next_data(Row& row) {
  while (TRY(next(row))) {
    if (!row.comment) return true;
  }
  return false;
}

char find_separator(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const auto piece : std::views::split(text, '\n')) {
    const std::string_view line = trim(std::string_view(piece));
    if (!line.empty() && line[0] != '#' && line[0] != '%') lines.push_back(line);
    if (lines.size() == 64) break;
  }
  const auto most = [&](auto has) {
    return 2 * std::ranges::count_if(lines, has) >= std::ssize(lines);
  };
  if (most(starts_with_two_ids)) return ' ';
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (most([&](std::string_view line) { return has_separator(line, separator); }))
      return separator;
  }
  return ' ';
}

}  // namespace warpwalk::input
