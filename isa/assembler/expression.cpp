#include "isa/assembler/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "isa/assembler/limits.hpp"

namespace earsim::assembly {
namespace {

/// C's order; 0 for what is no binary operator.
int precedence(int code) {
  switch (code) {
    case sign("||"):
      return 1;
    case sign("&&"):
      return 2;
    case '|':
      return 3;
    case '^':
      return 4;
    case '&':
      return 5;
    case sign("=="):
    case sign("!="):
      return 6;
    case '<':
    case '>':
    case sign("<="):
    case sign(">="):
      return 7;
    case sign("<<"):
    case sign(">>"):
      return 8;
    case '+':
    case '-':
      return 9;
    case '*':
    case '/':
    case '%':
    case sign("//"):
      return 10;
    default:
      return 0;
  }
}

}  // namespace

/// Recursive descent. Where `wanted` is false, as in the untaken side of `&&`, it only checks form.
class Evaluator::Parser {
 public:
  Parser(Evaluator& owner, Tokens tokens) : owner_(owner), tokens_(tokens) {}

  Value whole() {
    const Value result = conditional(true);
    if (next_ < tokens_.size()) {
      fail(tokens_[next_].location,
           fmt::format("unexpected '{}' after an expression", tokens_[next_].text));
    }
    return result;
  }

 private:
  bool live(bool wanted) const { return wanted && !owner_.missing_; }
  int next_code() const { return next_ < tokens_.size() ? tokens_[next_].code : 0; }

  bool accept(char mark) {
    if (next_code() != mark) return false;
    ++next_;
    return true;
  }

  [[noreturn]] void expected(std::string_view what) const {
    const bool ended = next_ == tokens_.size();
    const Token& token = ended ? tokens_.back() : tokens_[next_];
    fail(token.location,
         fmt::format("expected {}{} '{}'", what, ended ? " after" : ", not", token.text));
  }

  void expect(char mark) {
    if (!accept(mark)) expected(fmt::format("'{}'", mark));
  }

  void descend() {
    if (++owner_.depth_ <= kMaxDepth) return;
    fail(tokens_[std::min(next_, tokens_.size() - 1)].location,
         fmt::format("the expression nests more than {} deep", kMaxDepth));
  }

  Value conditional(bool wanted) {
    descend();
    Value result = binary(1, wanted);
    if (accept('?')) {
      const bool first = result.is_true();
      const Value if_true = conditional(wanted && first);
      expect(':');
      const Value if_false = conditional(wanted && !first);
      result = first ? if_true : if_false;
    }
    --owner_.depth_;
    return result;
  }

  Value binary(int least, bool wanted) {
    Value left = unary(wanted);
    for (int level = precedence(next_code()); level >= least; level = precedence(next_code())) {
      const Token& operation = tokens_[next_++];
      const bool decided = operation.code == (left.is_true() ? sign("||") : sign("&&"));
      const Value right = binary(level + 1, wanted && !decided);
      if (live(wanted)) left = apply_binary(operation, left, right);
    }
    return left;
  }

  Value unary(bool wanted) {
    const std::size_t first = next_;
    while (accept('-') || accept('+') || accept('!') || accept('~')) continue;
    std::size_t last = next_;
    Value result = primary(wanted);
    while (last > first && live(wanted)) result = apply_unary(tokens_[--last], result);
    return result;
  }

  Value primary(bool wanted) {
    if (accept('(')) {
      const Value inner = conditional(wanted);
      expect(')');
      return inner;
    }
    if (next_ < tokens_.size() && tokens_[next_].kind == Token::Kind::kNumber) {
      return tokens_[next_++].value;
    }
    const Token& name = take_name("a value");
    if (accept('(')) return call(name, wanted);
    if (accept('[')) return element(name, wanted);
    return live(wanted) ? look_up(name) : Value{};
  }

  const Token& take_name(std::string_view what) {
    if (next_ == tokens_.size() || !tokens_[next_].is_name()) expected(what);
    return tokens_[next_++];
  }

  Value call(const Token& function, bool wanted) {
    // A well-formed defined() has become a number before it gets here.
    if (function.text == "defined") fail(function.location, "write defined(NAME)");
    if (function.text == "size" || function.text == "format") {
      const Token& name = take_name("a label or a table");
      expect(')');
      return live(wanted) ? property(name, function.text == "size") : Value{};
    }
    std::vector<Value> arguments;
    do arguments.push_back(conditional(wanted));
    while (accept(','));
    expect(')');
    return live(wanted) ? apply_function(function, arguments) : Value{};
  }

  Value element(const Token& name, bool wanted) {
    const Value position = conditional(wanted);
    expect(']');
    if (!live(wanted)) return {};
    const std::vector<Word24>& words = owner_.names_.table(name).words;
    const std::int64_t index = to_integer(position, name.location);
    if (index < 0 || index >= std::ssize(words)) {
      fail(name.location, fmt::format("the table '{}' has {} words, so no word {}", name.text,
                                      words.size(), index));
    }
    return {words[index]};
  }

  Value property(const Token& name, bool size) {
    std::optional<int> fraction_bits;
    if (const Table* table = owner_.names_.find_table(name.text)) {
      if (size) return {std::ssize(table->words)};
      fraction_bits = table->fraction_bits;
    } else {
      const Definition* label = owner_.names_.find(name);
      if (label != nullptr && label->kind != Definition::Kind::kLabel) {
        fail(name.location, fmt::format("'{}' is neither a label nor a table", name.text));
      }
      if (label == nullptr || !label->words) return miss(name);
      if (size) return {*label->words};
      fraction_bits = label->fraction_bits;
    }
    if (!fraction_bits) fail(name.location, fmt::format("'{}' has no one Q format", name.text));
    return {*fraction_bits};
  }

  Value look_up(const Token& name) {
    Definition* definition = owner_.names_.find(name);
    if (definition == nullptr) return miss(name);
    // Uses that follow a .set have been replaced by its value already.
    if (definition->kind == Definition::Kind::kVariable) {
      fail(name.location, fmt::format("'{}' is used before its first .set", name.text));
    }
    if (definition->value) return *definition->value;
    if (std::exchange(definition->evaluating, true)) {
      fail(name.location, fmt::format("'{}' is defined in terms of itself", name.text));
    }
    owner_.budget_.spend_tokens(definition->pending.size(), name.location);
    const Value result = Parser(owner_, definition->pending).whole();
    definition->evaluating = false;
    if (!owner_.missing_) definition->value = result;
    return result;
  }

  Value miss(const Token& name) {
    owner_.missing_ = name;
    return {};
  }

  Evaluator& owner_;
  Tokens tokens_;
  std::size_t next_ = 0;
};

std::optional<Value> Evaluator::try_value(Tokens tokens) {
  missing_.reset();
  const Value result = Parser(*this, tokens).whole();
  if (missing_) return std::nullopt;
  return result;
}

Value Evaluator::value(Tokens tokens) {
  if (const std::optional<Value> result = try_value(tokens)) return *result;
  if (names_.find(*missing_) != nullptr) {
    fail(missing_->location, fmt::format("the size and format of '{}' are not known until the "
                                         "next label or section",
                                         missing_->text));
  }
  names_.fail_unknown(*missing_, at_end_of_source_ ? "" : " (here it must be defined earlier)");
}

std::int64_t Evaluator::integer(Tokens tokens, std::int64_t least, std::int64_t most,
                                std::string_view role) {
  const std::int64_t result = to_integer(value(tokens), tokens[0].location);
  if (result < least || result > most) {
    fail(tokens[0].location,
         fmt::format("{} is {}; it must be from {} to {}", role, result, least, most));
  }
  return result;
}

int Evaluator::fraction_bits(Tokens tokens) {
  const Location& location = tokens[0].location;
  if (tokens.size() == 1 && tokens[0].is_name()) {
    if (const auto bits = named_format(tokens[0].text)) return to_fraction_bits(*bits, location);
  }
  return to_fraction_bits(to_integer(value(tokens), location), location);
}

std::optional<int> named_format(std::string_view word) {
  if (word.size() < 2 || word.size() > 3 || lower_case(word[0]) != 'q') return std::nullopt;
  if (!is_digit(word[1]) || !is_digit(word.back())) return std::nullopt;
  return std::stoi(std::string(word.substr(1)));
}

}  // namespace earsim::assembly
