#include "isa/assembler/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "isa/text/suggest.hpp"

namespace earsim::assembly {
namespace {

/// A token as the syntax sees it: the code of a sign, a negative number for a word of the syntax,
/// or 0 for anything else.
using Atom = int;

struct Spelling {
  std::vector<Atom> atoms;
  std::int32_t value = 0;
};

/// A fixed word or sign, a choice, or (with no spellings) an expression.
struct Element {
  const std::vector<Spelling>* spellings = nullptr;
  int field = -1;
  std::string_view literal;
};

/// An operation under one mnemonic: "j{} {}" makes a pattern for each condition.
struct Pattern {
  cfx::Part part;
  std::vector<Element> elements;
};

std::string_view first_piece(std::string_view text) {
  std::size_t length = 1;
  while (is_word_letter(text[0]) && length < text.size() && is_word_letter(text[length])) ++length;
  return text.substr(0, length);
}

class Grammar {
 public:
  Grammar() {
    for (const cfx::Operation& operation : cfx::operations()) add(operation);
  }

  std::unordered_map<std::string, std::vector<Pattern>> patterns;
  std::unordered_map<std::string_view, Atom> words;

 private:
  void add(const cfx::Operation& operation) {
    const std::string stem(first_piece(operation.syntax));
    const std::string_view rest = operation.syntax.substr(stem.size());
    if (!rest.starts_with("{}")) {
      patterns[stem].push_back({{&operation}, elements(operation, rest, 0)});
      return;
    }
    const std::vector<Element> others = elements(operation, rest.substr(2), 1);
    for (const cfx::Choice& choice : operation.fields[0].type->choices) {
      patterns[stem + std::string(choice.text)].push_back({{&operation, {choice.value}}, others});
    }
  }

  std::vector<Element> elements(const cfx::Operation& operation, std::string_view text, int field) {
    std::vector<Element> result;
    while (!text.empty()) {
      const std::string_view piece = text.starts_with("{}") ? "{}" : first_piece(text);
      text.remove_prefix(piece.size());
      if (piece == "{}") {
        result.push_back({spellings(*operation.fields[field].type), field});
        ++field;
      } else if (piece != " ") {
        const auto literal = literals_.try_emplace(piece, 1, Spelling{atoms(piece)}).first;
        result.push_back({&literal->second, -1, piece});
      }
    }
    return result;
  }

  const std::vector<Spelling>* spellings(const cfx::OperandType& type) {
    if (type.kind != cfx::OperandType::Kind::kChoice) return nullptr;
    std::vector<Spelling>& list = choices_[&type];
    for (std::size_t i = list.size(); i < type.choices.size(); ++i) {
      list.push_back({atoms(type.choices[i].text), type.choices[i].value});
    }
    return &list;
  }

  std::vector<Atom> atoms(std::string_view text) {
    std::vector<Atom> result;
    while (!text.empty()) {
      const std::string_view piece = first_piece(text);
      text.remove_prefix(piece.size());
      const Atom next_word = -1 - static_cast<Atom>(words.size());
      result.push_back(is_word_letter(piece[0]) ? words.try_emplace(piece, next_word).first->second
                                                : sign(piece));
    }
    return result;
  }

  std::map<std::string_view, std::vector<Spelling>> literals_;
  std::map<const cfx::OperandType*, std::vector<Spelling>> choices_;
};

const Grammar& grammar() {
  static const Grammar instance;
  return instance;
}

/// A name of the user's, such as a constant N, wins over a word of the syntax in another case.
Atom atom_of(const Token& token, Names& names) {
  if (!token.is_name()) return token.code;
  const std::string lowered = lower_case(token.text);
  const auto word = grammar().words.find(lowered);
  if (word == grammar().words.end()) return 0;
  return lowered == token.text || names.find(token) == nullptr ? word->second : 0;
}

/// Which registers an operand takes matters only to someone who `wrote_register`.
std::string describe_element(const Pattern& pattern, std::size_t index, bool wrote_register) {
  if (index == pattern.elements.size()) return "nothing more";
  const Element& element = pattern.elements[index];
  if (element.field < 0) return fmt::format("'{}'", element.literal);
  const cfx::OperandType& type = *pattern.part.operation->fields[element.field].type;
  if (type.choices.empty()) return "a number";
  constexpr std::size_t kMostListed = 12;
  if (type.choices.size() > kMostListed) {
    return wrote_register ? fmt::format("a register ({})", type.name) : "a register";
  }
  if (type.name == "data space") return "a memory, 'x:' or 'y:'";
  std::string list;
  for (const cfx::Choice& choice : type.choices) {
    if (!choice.text.empty()) list += fmt::format(" {}", choice.text);
  }
  return "one of" + list;
}

class Matcher {
 public:
  Matcher(Tokens tokens, Names& names) : tokens_(tokens) {
    atoms_.reserve(tokens.size());
    for (const Token& token : tokens) atoms_.push_back(atom_of(token, names));
  }

  std::vector<Match> match(const std::vector<Pattern>& patterns) {
    std::vector<Match> matches;
    for (const Pattern& pattern : patterns) {
      Match match{pattern.part};
      if (match_from(pattern, 0, 1, match)) matches.push_back(match);
    }
    return matches;
  }

  /// Goes over the patterns again, to tell what those that got furthest wanted there.
  [[noreturn]] void refuse(const std::vector<Pattern>& patterns) {
    explaining_ = true;
    match(patterns);
    std::string wanted;
    for (const std::string& each : wanted_) wanted += (wanted.empty() ? "" : ", or ") + each;
    const bool ended = furthest_ == tokens_.size();
    const Token& token = ended ? tokens_.back() : tokens_[furthest_];
    fail(token.location,
         fmt::format("'{}' expects {}{} '{}'{}", tokens_[0].text, wanted,
                     ended ? " after" : " here, not", token.text,
                     token.code == sign("//") ? "; a comment starts with ';'" : ""));
  }

 private:
  bool match_from(const Pattern& pattern, std::size_t index, std::size_t at, Match& match) {
    if (index == pattern.elements.size()) return at == atoms_.size() || stuck(pattern, index, at);
    const Element& element = pattern.elements[index];
    if (element.spellings == nullptr) {
      const std::size_t end = expression_end(at);
      if (end == at) return stuck(pattern, index, at);
      match.numbers[element.field] = tokens_.subspan(at, end - at);
      return match_from(pattern, index + 1, end, match);
    }
    // In "[r0-1]" the minus serves as the plus of the syntax, and as the start of the number.
    if (at < atoms_.size() && atoms_[at] == '-' && element.literal == "+" &&
        index + 1 < pattern.elements.size() && pattern.elements[index + 1].spellings == nullptr) {
      return match_from(pattern, index + 1, at, match);
    }
    for (const Spelling& spelling : *element.spellings) {
      if (!spelt_at(spelling, at)) continue;
      if (element.field >= 0) match.part.operands[element.field] = spelling.value;
      if (match_from(pattern, index + 1, at + spelling.atoms.size(), match)) return true;
    }
    return stuck(pattern, index, at);
  }

  bool spelt_at(const Spelling& spelling, std::size_t at) const {
    return std::ranges::starts_with(std::span(atoms_).subspan(at), spelling.atoms);
  }

  /// `start` itself, if what follows holds a register or another thing that no expression has.
  std::size_t expression_end(std::size_t start) const {
    int depth = 0;
    for (std::size_t at = start; at < atoms_.size(); ++at) {
      if (atoms_[at] < 0 || atoms_[at] == '#') return start;
      if (depth == 0 && (atoms_[at] == ',' || atoms_[at] == ']')) return at;
      depth += tokens_[at].nesting();
    }
    return atoms_.size();
  }

  bool stuck(const Pattern& pattern, std::size_t index, std::size_t at) {
    furthest_ = std::max(furthest_, at);
    const cfx::Slot slot = pattern.part.operation->slot;
    // The paired slots hold narrower forms of the same operations, and would only repeat them.
    const bool paired =
        slot != cfx::Slot::kWhole && slot != cfx::Slot::kCompute && slot != cfx::Slot::kTransfer;
    if (explaining_ && at == furthest_ && !paired) {
      const std::string wanted =
          describe_element(pattern, index, at < atoms_.size() && atoms_[at] < 0);
      if (!std::ranges::contains(wanted_, wanted)) wanted_.push_back(wanted);
    }
    return false;
  }

  Tokens tokens_;
  std::vector<Atom> atoms_;
  std::size_t furthest_ = 0;
  bool explaining_ = false;
  std::vector<std::string> wanted_;
};

}  // namespace

std::vector<Match> match_part(Tokens part, Names& names) {
  const std::string mnemonic = lower_case(part[0].text);
  const auto patterns = grammar().patterns.find(mnemonic);
  if (!part[0].is_name() || patterns == grammar().patterns.end()) {
    fail(part[0].location, fmt::format("unknown instruction '{}'{}", part[0].text,
                                       did_you_mean(mnemonic, mnemonics())));
  }
  Matcher matcher(part, names);
  std::vector<Match> matches = matcher.match(patterns->second);
  if (matches.empty()) matcher.refuse(patterns->second);
  return matches;
}

bool is_mnemonic(std::string_view word) { return grammar().patterns.contains(lower_case(word)); }

std::vector<std::string> mnemonics() {
  std::vector<std::string> all;
  all.reserve(grammar().patterns.size());
  for (const auto& [mnemonic, patterns] : grammar().patterns) all.push_back(mnemonic);
  std::ranges::sort(all);
  return all;
}

bool is_operand_word(std::string_view word) { return grammar().words.contains(word); }

std::optional<Space> address_space(const cfx::Part& part, const cfx::Field& number) {
  for (std::size_t i = 0; i < part.operation->fields.size(); ++i) {
    if (part.operation->fields[i].type->name == "data space") return Space(part.operands[i]);
  }
  const bool is_target =
      number.type->kind == cfx::OperandType::Kind::kLoopEnd || number.type->name == "address";
  return is_target ? std::optional(Space::kP) : std::nullopt;
}

std::string spell(const cfx::Operation& operation,
                  const std::function<std::string(std::size_t)>& operand) {
  std::string text;
  std::size_t field = 0;
  for (const char letter : operation.syntax) {
    if (letter == '}') {
      text += operand(field++);
    } else if (letter != '{') {
      text += letter;
    }
  }
  return text;
}

}  // namespace earsim::assembly
