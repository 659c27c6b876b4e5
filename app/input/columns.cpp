#include "input/columns.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "base/text.hpp"
#include "input/words.hpp"

namespace warpwalk::input {
namespace {

constexpr size_t sample_rows = 64;

constexpr std::array<std::array<std::string_view, 2>, 10> header_pairs = {
    {{"from", "to"},
     {"source", "target"},
     {"source", "destination"},
     {"source", "dest"},
     {"src", "dst"},
     {"src", "dest"},
     {"origin", "destination"},
     {"origin", "dest"},
     {"start", "end"},
     {"parent", "child"}}};

// "From Node ID" as "from"
std::string key_of(std::string_view heading) {
  std::string key = lower_case(heading);
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
  for (const std::string_view tail : {"id", "name", "node", "vertex"}) {
    if (key.size() > tail.size() && key.ends_with(tail)) key.resize(key.size() - tail.size());
  }
  return key;
}

bool has_number(const Row& row) { return std::ranges::any_of(row.cells, looks_numeric); }

size_t first_filled(const Row& row) {
  return std::ranges::find_if_not(row.cells, &std::string::empty) - row.cells.begin();
}

std::optional<Columns> named_columns(const Row& row, const Row& below) {
  if (has_number(row)) return std::nullopt;
  std::vector<std::string> keys(row.cells.size());
  std::ranges::transform(row.cells, keys.begin(), key_of);
  const auto column = [&](std::string_view key) -> size_t {
    return std::ranges::find(keys, key) - keys.begin();
  };
  const auto pair = [&](std::string_view from, std::string_view to) -> std::optional<Columns> {
    if (std::max(column(from), column(to)) == keys.size()) return std::nullopt;
    return Columns{row.line + 1, column(from), column(to), keys.size(), true};
  };
  for (const auto& [from, to] : header_pairs) {
    if (const auto columns = pair(from, to)) return columns;
  }
  // "node1, node2" or "City A, City B"; unless the nodes themselves have names like those.
  for (size_t i = 0; i < std::min(keys.size(), below.cells.size()); ++i) {
    if (keys[i].size() < 3 || (keys[i].back() != '1' && keys[i].back() != 'a')) continue;
    const std::string stem = keys[i].substr(0, keys[i].size() - 1);
    if (key_of(below.cells[i]).starts_with(stem)) continue;
    if (const auto columns = pair(keys[i], stem + static_cast<char>(keys[i].back() + 1)))
      return columns;
  }
  return std::nullopt;
}

bool starts_with_ids(const Row& row) {
  const size_t first = first_filled(row);
  return first + 1 < row.cells.size() && looks_numeric(row.cells[first]) &&
         looks_numeric(row.cells[first + 1]);
}

// The rows at the top that are not edges: those of one cell, or those of words above rows of ids.
size_t count_titles(std::span<const Row> rows) {
  const auto ids = std::ranges::find_if(rows, starts_with_ids);
  const auto worded = [](const Row& row) {
    const auto cells = std::span(row.cells).subspan(first_filled(row));
    return cells.size() > 2 ? !whole_number(cells[0]) : !has_number(row);
  };
  if (ids != rows.end() && ids - rows.begin() <= 4 && std::all_of(rows.begin(), ids, worded) &&
      std::all_of(ids, rows.end(), has_number)) {
    return ids - rows.begin();
  }
  const auto lone = [](const Row& row) {
    return first_filled(row) + 1 == row.cells.size() && !whole_number(row.cells.back());
  };
  return std::ranges::find_if_not(rows, lone) - rows.begin();
}

// With no header to go by, the ends come first and only weights and times may follow.
Result<Columns> plain_columns(const Rows& file, std::span<const Row> rows, size_t titles) {
  if (titles == rows.size()) {
    return fail_at(file.place(rows[0]), "expected an edge as two nodes, but found {}",
                   rows[0].quoted());
  }
  const Row& row = rows[titles];
  const size_t from = first_filled(row);
  const size_t width = row.cells.size();
  const bool under_header = titles > 0 && rows[titles - 1].cells.size() == width;
  const auto is_index = [](const std::string& cell) {
    constexpr std::array<std::string_view, 7> keys = {"",   "id",  "index", "edge",
                                                      "no", "row", "weight"};
    return std::ranges::contains(keys, key_of(cell));
  };
  const auto binary = [](const Row& each) {
    return std::ranges::all_of(each.cells,
                               [](const auto& cell) { return cell == "0" || cell == "1"; });
  };
  if (width > 2 && rows.size() - titles == width &&
      std::ranges::all_of(rows.subspan(titles), binary)) {
    return fail_at(file.place(row), "this looks like an adjacency matrix; give one edge per line");
  }
  if (width > from + 2 &&
      (width > from + 4 || (under_header && is_index(rows[titles - 1].cells[from])) ||
       !std::all_of(row.cells.begin() + from + 2, row.cells.end(), looks_numeric))) {
    return fail_at(file.place(row),
                   "cannot tell which two columns of {} are the nodes; head them 'from' and 'to'",
                   row.quoted());
  }
  return Columns{row.line, from, from + 1, width, under_header};
}

}  // namespace

Result<Columns> find_columns(Rows rows) {
  std::vector<Row> sample;
  Row comment;  // the last one above the data, where SNAP and NumPy put the header
  for (Row row; sample.size() < sample_rows && TRY(rows.next(row));) {
    if (!row.comment) sample.push_back(row);
    if (sample.empty()) comment = row;
  }
  if (sample.empty()) return fail_at(rows.place({}), "there are no edges in it");

  // Words with only spaces between them may be a title, as "From here to there" is.
  const auto fits = [&](const Row& row, const Row& below) {
    return row.cells.size() == below.cells.size() || (rows.separator() != ' ' && !row.comment);
  };
  if (const auto columns = named_columns(comment, sample[0]);
      columns && fits(comment, sample[0]) && !named_columns(sample[0], sample.back())) {
    return *columns;
  }
  for (size_t i = 0; i < std::min<size_t>(sample.size(), 6) && !starts_with_ids(sample[i]); ++i) {
    const Row& below = sample[std::min(i + 1, sample.size() - 1)];
    const auto columns = named_columns(sample[i], below);
    if (!columns || !fits(sample[i], below)) continue;
    // Under a row that shares a node with it or with those below, it is an edge like them.
    const auto is_edge = [&](const Row& above) {
      return above.cells.size() == columns->width &&
             std::any_of(sample.begin() + i, sample.end(),
                         [&](const Row& row) {
                           return std::ranges::find_first_of(row.cells, above.cells) !=
                                  row.cells.end();
                         }) &&
             first_filled(above) == 0;
    };
    if (std::none_of(sample.begin(), sample.begin() + i, is_edge)) return *columns;
  }
  return plain_columns(rows, sample, count_titles(sample));
}

}  // namespace warpwalk::input
