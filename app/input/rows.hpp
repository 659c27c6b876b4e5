// The rows of a table or of a list of words, one at a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace warpwalk::input {

struct Row {
  int line = 0;
  bool comment = false;            // started with # or %, which is left out
  std::vector<std::string> cells;  // trimmed and unquoted, with no empty ones at the end

  [[nodiscard]] std::string quoted() const;  // for a message
};

class Rows {
 public:
  // A `separator` of ' ' stands for any run of spaces and tabs. `text` must outlive the reader.
  Rows(std::string file, std::string_view text, char separator = ' ');

  // The next row that is not empty; false at the end.
  Result<bool> next(Row& row);
  // The same, passing over comments.
  Result<bool> next_data(Row& row);

  [[nodiscard]] Place place(const Row& row) const { return {file_, row.line}; }
  [[nodiscard]] char separator() const { return separator_; }

 private:
  void skip_blanks();
  bool take_comment_mark();
  Result<std::string> take_quoted();
  Result<> take_row(Row& row);

  std::string file_;
  std::string_view rest_;
  char separator_;
  int line_ = 0;
};

// The separator that most of the first lines have.
char find_separator(std::string_view text);

}  // namespace warpwalk::input
