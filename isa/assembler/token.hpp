// The pieces of a line, and where each came from.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/value.hpp"
#include "isa/text/input_error.hpp"
#include "isa/text/words.hpp"

namespace earsim::assembly {

struct Scope;

struct Location {
  const std::string* file = nullptr;
  const Scope* scope = nullptr;  ///< set when the line is expanded
  int line = 0;
  int column = 0;

  Place place() const { return {*file, line, column}; }
  /// The macro calls that led here, innermost first.
  std::vector<Place> macro_calls() const;
  /// Such as " (in macro 'tap', called at fir.asm:9:3)"; empty outside macros and repeats.
  std::string origin() const;
};

/// One reading of a file, function, macro or pass of a repeat. It owns the `@` names defined in it.
struct Scope {
  enum class Kind : std::uint8_t { kFile, kFunction, kMacro, kRepeat };
  Kind kind = Kind::kFile;
  std::string_view name;  ///< of the function, the macro or the repeat's index
  Location opened_at;
  std::int64_t pass = 0;

  const Scope* parent() const { return opened_at.scope; }
  bool sees_parent() const { return kind == Kind::kFunction || kind == Kind::kRepeat; }
};

[[noreturn]] void fail(const Location& location, const std::string& cause);

/// A punctuation mark of one or two characters, as a number that `switch` can take.
constexpr int sign(std::string_view text) { return text[0] | (text.size() > 1 ? text[1] << 8 : 0); }

struct Token {
  enum class Kind : std::uint8_t { kName, kDirective, kNumber, kString, kSign };
  Kind kind = Kind::kName;
  bool glued = false;     ///< no space lies before it
  int code = 0;           ///< sign() of a punctuation mark
  std::string_view text;  ///< of a string, without its quotes
  Location location;
  Value value;

  bool is_name() const { return kind == Kind::kName; }
  bool is(char mark) const { return code == mark; }
  /// +1 for an opening bracket, -1 for a closing one.
  int nesting() const { return (is('(') || is('[') ? 1 : 0) - (is(')') || is(']') ? 1 : 0); }
};

using Tokens = std::span<const Token>;

/// The pieces between the separators that no bracket encloses. An empty piece is refused.
std::vector<Tokens> split(Tokens tokens, int separator = ',');

/// The one name that `tokens` hold; `role` says in a refusal what it was to be.
const Token& only_name(Tokens tokens, std::string_view role);

/// Whether `tokens` start with `name =`.
bool is_assignment(Tokens tokens);
/// What follows `name =`.
Tokens assigned_value(Tokens tokens);

/// As the most operands or arguments.
inline constexpr std::size_t kAnyNumber = SIZE_MAX;

/// A directive and its operands.
struct Directive {
  explicit Directive(Tokens tokens)
      : line(tokens), name(tokens[0]), operands(split(tokens.subspan(1))) {}
  /// Refuses another number of operands, and shows `usage`.
  void expect(std::size_t least, std::size_t most, std::string_view usage) const;

  Tokens line;
  const Token& name;
  std::vector<Tokens> operands;
};

/// A dot is one, for names such as `a0.h`.
constexpr bool is_word_letter(char letter) { return is_name_letter(letter) || letter == '.'; }

}  // namespace earsim::assembly
