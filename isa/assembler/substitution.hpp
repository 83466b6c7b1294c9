// What happens to a line before it is assembled: arguments, indices and variables take the place of
// their names, and braces are pasted.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/program.hpp"

namespace earsim::assembly {

/// A parameter of a macro, or the index of a repeat.
struct Binding {
  std::string_view name;
  std::vector<Token> tokens;
};
using Bindings = std::vector<Binding>;

class Substitution {
 public:
  explicit Substitution(Program& program) : program_(program) {}

  std::vector<Token> expand(Tokens line, const Scope& scope, const Bindings& bindings);
  /// Until this is called, names need not be looked up in case they are variables.
  void expect_variables() { has_variables_ = true; }

 private:
  void append(Tokens tokens, std::vector<Token>& result);
  void append_one(const Token& token, std::vector<Token>& result);
  Token paste(Tokens pieces);
  void freeze(std::vector<Token>& tokens, std::size_t first);

  Program& program_;
  const Scope* scope_ = nullptr;
  const Bindings* bindings_ = nullptr;
  std::deque<std::string> pasted_;
  bool has_variables_ = false;
};

/// `tokens`, in parentheses if they are an expression that an operator beside it could tear apart.
std::vector<Token> as_argument(Tokens tokens);

Token number_token(const Token& in_place_of, const Value& value);

}  // namespace earsim::assembly
