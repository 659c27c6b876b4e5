// Reads tokens in order, and the small pieces of PTX's grammar: terms, arguments, variables.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/module.hpp"

namespace warpwalk::ptx {

class Cursor {
 public:
  Cursor(std::vector<Token> tokens, std::string file)
      : tokens_(std::move(tokens)), file_(std::move(file)) {}

  [[nodiscard]] const Token& peek(size_t ahead = 0) const;
  [[nodiscard]] bool at(Token::Kind kind) const { return peek().kind == kind; }
  [[nodiscard]] size_t position() const { return next_; }
  Token take();
  bool accept(std::string_view text);
  void skip_line();
  // Through the mark `last`, with any braces before it.
  Result<> skip_through(std::string_view last);
  // The tokens from `first` up to the present one, spaced as the compiler does.
  [[nodiscard]] std::string text_since(size_t first) const;

  [[nodiscard]] std::unexpected<Diagnostic> wanted(std::string_view what) const;
  Result<> expect(std::string_view text);
  Result<std::string> name();
  Result<uint64_t> count();
  Result<Term> term();
  Result<Argument> argument();
  // What follows ".shared" or another space, up to a comma or semicolon.
  Result<Variable> variable(Space space);
  // From the name on, for each name of "a, b, c".
  Result<Variable> declarator(Variable common);

 private:
  Result<Term> number();
  Result<> initial_values(std::vector<Term>& values);

  std::vector<Token> tokens_;
  std::string file_;
  size_t next_ = 0;
};

}  // namespace warpwalk::ptx
