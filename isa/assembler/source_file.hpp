// A source file as tokens, lines and blocks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/assembler/token.hpp"

namespace earsim::assembly {

/// A statement, or a label: a line that has both becomes two of these.
struct Line {
  std::size_t first_token = 0;
  std::size_t token_count = 0;
  bool is_label = false;  ///< its tokens are the name alone
  bool has_label = false;
  /// Of a line that opens a block: the index of its `.elif`, `.else` or `.end...`. Otherwise 0.
  std::size_t block_end = 0;
};

/// Tokens point into it, so it never moves.
class SourceFile {
 public:
  /// Refuses stray characters, bad numbers and blocks that are not closed in order.
  SourceFile(std::string name, std::string text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& name() const { return name_; }
  const std::vector<Line>& lines() const { return lines_; }
  Tokens tokens(const Line& line) const {
    return Tokens(tokens_).subspan(line.first_token, line.token_count);
  }

 private:
  void read_tokens();
  void end_statement(std::size_t first_token);
  void match_blocks();

  std::string name_;
  std::string text_;
  std::vector<Token> tokens_;
  std::vector<Line> lines_;
};

/// How many tokens at the start of `tokens` make one name, with any `{...}` pasted into it.
std::size_t pasted_length(Tokens tokens);

}  // namespace earsim::assembly
