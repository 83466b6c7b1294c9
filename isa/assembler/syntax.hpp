// The syntax strings of the instruction table, made ready for matching against tokens.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/names.hpp"
#include "isa/assembler/token.hpp"
#include "isa/cfx/table.hpp"

namespace earsim::assembly {

/// An operation that a part of an instruction spells.
struct Match {
  cfx::Part part;                                   ///< with its choices filled in
  std::array<Tokens, cfx::kMaxOperands> numbers{};  ///< the expressions of its other operands
};

/// Every operation that `part` spells, in the table's order. Refuses a part that spells none.
std::vector<Match> match_part(Tokens part, Names& names);

/// In either case.
bool is_mnemonic(std::string_view word);
std::vector<std::string> mnemonics();
/// Whether operands use this word, such as "r0" or "x". In lower case only.
bool is_operand_word(std::string_view word);

/// The memory that a numeric operand points into, if the operation tells.
std::optional<Space> address_space(const cfx::Part& part, const cfx::Field& number);

/// The operation's syntax, with the text that `operand` gives for each field's index.
std::string spell(const cfx::Operation& operation,
                  const std::function<std::string(std::size_t)>& operand);

}  // namespace earsim::assembly
