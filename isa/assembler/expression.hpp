// Expressions are worked out straight from their tokens, which are kept if a name comes later.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "isa/assembler/budget.hpp"
#include "isa/assembler/names.hpp"
#include "isa/assembler/token.hpp"

namespace earsim::assembly {

class Evaluator {
 public:
  Evaluator(Names& names, Budget& budget) : names_(names), budget_(budget) {}

  /// Nothing if the expression uses a name that is not known yet.
  std::optional<Value> try_value(Tokens tokens);
  /// Refuses a name that is not known.
  Value value(Tokens tokens);
  /// `role` names the number in a refusal, such as "the count".
  std::int64_t integer(Tokens tokens, std::int64_t least, std::int64_t most, std::string_view role);
  /// From `q15`, or from an expression.
  int fraction_bits(Tokens tokens);

  /// Every name has been defined that ever will be.
  void reach_end_of_source() { at_end_of_source_ = true; }

 private:
  class Parser;

  Names& names_;
  Budget& budget_;
  std::optional<Token> missing_;  ///< what made the last try_value() fail
  int depth_ = 0;
  bool at_end_of_source_ = false;
};

/// 15 for "q15"; nothing for a word of another form.
std::optional<int> named_format(std::string_view word);

}  // namespace earsim::assembly
