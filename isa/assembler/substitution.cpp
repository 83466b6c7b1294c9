#include "isa/assembler/substitution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isa/assembler/limits.hpp"
#include "isa/assembler/source_file.hpp"
#include "isa/assembler/syntax.hpp"

namespace earsim::assembly {
namespace {

/// Whether the token is the `key` of a `key=value` in a call or a step, which stays as it is.
bool is_key(Tokens line, std::size_t index) {
  return index > 0 && is_assignment(line.subspan(index)) && line[0].text != ".set" &&
         line[0].text != ".default";
}

bool starts_pasting(Tokens tokens) {
  return tokens[0].is('{') ||
         (tokens.size() > 1 && tokens[1].is('{') && tokens[1].glued && pasted_length(tokens) > 1);
}

bool is_defined_test(Tokens tokens) {
  return tokens.size() >= 4 && tokens[1].is('(') && tokens[0].text == "defined" &&
         tokens[2].is_name() && tokens[3].is(')');
}

}  // namespace

std::vector<Token> Substitution::expand(Tokens line, const Scope& scope, const Bindings& bindings) {
  scope_ = &scope;
  bindings_ = &bindings;
  std::vector<Token> result;
  result.reserve(line.size());
  append(line, result);
  freeze(result, 1);
  return result;
}

void Substitution::append(Tokens tokens, std::vector<Token>& result) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Tokens rest = tokens.subspan(i);
    const std::size_t before = result.size();
    if (starts_pasting(rest)) {
      const std::size_t length = pasted_length(rest);
      result.push_back(paste(rest.first(length)));
      i += length - 1;
    } else if (bindings_->empty() || !rest[0].is_name() || is_key(tokens, i)) {
      result.emplace_back(rest[0]).location.scope = scope_;
    } else {
      append_one(rest[0], result);
    }
    program_.budget.spend_tokens(result.size() - before, result.back().location);
  }
}

void Substitution::append_one(const Token& token, std::vector<Token>& result) {
  const auto binding = std::ranges::find(*bindings_, token.text, &Binding::name);
  if (binding == bindings_->end()) {
    result.emplace_back(token).location.scope = scope_;
    return;
  }
  // An argument keeps its place in the call. An index or a default belongs to this line.
  for (const Token& each : binding->tokens) {
    Location& location = result.emplace_back(each).location;
    if (location.scope != nullptr) continue;
    location = token.location;
    location.scope = scope_;
  }
}

Token Substitution::paste(Tokens pieces) {
  Token pasted{.location = pieces[0].location};
  pasted.location.scope = scope_;
  std::string& text = pasted_.emplace_back();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!pieces[i].is('{')) {
      text += pieces[i].text;
      continue;
    }
    const std::size_t first = ++i;
    while (!pieces[i].is('}')) ++i;
    if (i == first) fail(pasted.location, "there is nothing between these braces");
    std::vector<Token> inner;
    append(pieces.subspan(first, i - first), inner);
    freeze(inner, 0);
    const Definition* definition = inner[0].is_name() ? program_.names.find(inner[0]) : nullptr;
    const bool is_constant = definition != nullptr && definition->kind != Definition::Kind::kLabel;
    if (inner.size() == 1 && inner[0].kind != Token::Kind::kNumber && !is_constant) {
      if (text.empty()) pasted.location.scope = inner[0].location.scope;
      text += inner[0].text;
      continue;
    }
    pasted.value = {to_integer(program_.evaluator.value(inner), pasted.location)};
    text += pasted.value.text();
    if (i - first + 2 == pieces.size()) pasted.kind = Token::Kind::kNumber;
  }
  pasted.text = text;
  if (pasted.kind == Token::Kind::kNumber) return pasted;
  if (text.empty() || text.size() > kMaxNameLength || is_digit(text[0]) ||
      !std::all_of(text.begin() + (text[0] == '@' ? 1 : 0), text.end(), is_word_letter)) {
    fail(pasted.location, fmt::format("pasting gives '{:.{}}', which is no name of at most {} "
                                      "letters, digits and underscores",
                                      text, kMaxNameLength, kMaxNameLength));
  }
  if (text[0] == '.') pasted.kind = Token::Kind::kDirective;
  return pasted;
}

/// Puts in the values of what may change before an operand is worked out: variables and defined().
void Substitution::freeze(std::vector<Token>& tokens, std::size_t first) {
  Names& names = program_.names;
  std::size_t kept = first;
  for (std::size_t i = first; i < tokens.size(); ++i, ++kept) {
    const Tokens rest = Tokens(tokens).subspan(i);
    if (kept != i) tokens[kept] = rest[0];
    if (!rest[0].is_name() || is_assignment(rest)) continue;
    if (is_defined_test(rest)) {
      const bool found =
          names.find(rest[2]) != nullptr || names.find_table(rest[2].text) != nullptr;
      tokens[kept] = number_token(rest[0], {found ? 1 : 0});
      i += 3;
    } else if (const Definition* definition = has_variables_ ? names.find(rest[0]) : nullptr) {
      if (definition->kind != Definition::Kind::kVariable || !definition->value) continue;
      tokens[kept] = number_token(rest[0], *definition->value);
    }
  }
  tokens.resize(kept);
}

std::vector<Token> as_argument(Tokens tokens) {
  std::vector<Token> argument(tokens.begin(), tokens.end());
  bool has_operator = false;
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool starts_part = i == 0 || tokens[i - 1].code == sign("||");
    const bool is_call = i + 1 < tokens.size() && tokens[i + 1].is('(');
    if (token.is('#') || (token.is_name() && is_operand_word(token.text)) ||
        (token.is_name() && starts_part && !is_call && is_mnemonic(token.text))) {
      return argument;
    }
    depth += token.nesting();
    has_operator |= i > 0 && depth == 0 && token.code != 0 && token.nesting() == 0;
  }
  // What ends in a sign is no expression, but such as the pointer update "+%".
  if (!has_operator || (tokens.back().code != 0 && tokens.back().nesting() == 0)) return argument;
  argument.insert(argument.begin(), {Token::Kind::kSign, false, '(', "(", tokens[0].location});
  argument.push_back({Token::Kind::kSign, false, ')', ")", tokens.back().location});
  return argument;
}

Token number_token(const Token& in_place_of, const Value& value) {
  return {Token::Kind::kNumber, false, 0, in_place_of.text, in_place_of.location, value};
}

}  // namespace earsim::assembly
