#include "isa/assembler/source_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "isa/assembler/limits.hpp"

namespace earsim::assembly {
namespace {

std::size_t word_length(std::string_view text, std::size_t from) {
  while (from < text.size() && is_word_letter(text[from])) ++from;
  return from;
}

void read_number(std::string_view rest, Token& token) {
  const char prefix = rest.size() > 1 && rest[0] == '0' ? lower_case(rest[1]) : '\0';
  const int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
  const char* const end = rest.data() + rest.size();
  const char* const digits = rest.data() + (base == 10 ? 0 : 2);
  auto read = std::from_chars(digits, end, token.value.integer, base);
  if (base == 10 && read.ptr != end && (*read.ptr == '.' || lower_case(*read.ptr) == 'e')) {
    token.value = Value::of_real(0);
    read = std::from_chars(digits, end, token.value.real);
  }
  token.kind = Token::Kind::kNumber;
  token.text = rest.substr(0, word_length(rest, read.ptr - rest.data()));
  if (read.ec == std::errc::result_out_of_range) {
    fail(token.location, fmt::format("{} does not fit 64 bits", token.text));
  }
  if (read.ec != std::errc() || read.ptr != rest.data() + token.text.size() || *digits == '-') {
    fail(token.location,
         fmt::format("'{}' is no number; write such as 12, 0x7F, 0b101 or 1.5e-3", token.text));
  }
}

void read_sign(std::string_view rest, Token& token) {
  constexpr std::string_view kSingle = ",:[]+-#()*/%<>=!~&|^?{}";
  constexpr int kDouble[] = {sign("||"), sign("&&"), sign("<<"), sign(">>"), sign("<="),
                             sign(">="), sign("=="), sign("!="), sign("//")};
  if (!kSingle.contains(rest[0])) {
    const bool printable = rest[0] > ' ' && rest[0] <= '~';
    fail(token.location, printable ? fmt::format("unexpected '{}'", rest[0])
                                   : "outside comments and strings, write only plain ASCII");
  }
  const bool two = rest.size() > 1 && rest[1] > 0 &&
                   std::ranges::find(kDouble, sign(rest.substr(0, 2))) != std::end(kDouble);
  token.kind = Token::Kind::kSign;
  token.text = rest.substr(0, two ? 2 : 1);
  token.code = sign(token.text);
}

/// Fills in the token at the start of `rest`, and returns how many characters it took.
std::size_t read_token(std::string_view rest, Token& token) {
  const char first = rest[0];
  if (is_digit(first) || (first == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    read_number(rest, token);
  } else if (is_word_letter(first) || first == '@') {
    token.kind = first == '.' ? Token::Kind::kDirective : Token::Kind::kName;
    token.text = rest.substr(0, word_length(rest, 1));
    if (token.text.size() > kMaxNameLength) {
      fail(token.location, fmt::format("a name has at most {} characters", kMaxNameLength));
    }
  } else if (first == '"') {
    const std::size_t end = rest.find_first_of("\"\n", 1);
    if (end == std::string_view::npos || rest[end] != '"') {
      fail(token.location, "this string has no closing quote");
    }
    token.kind = Token::Kind::kString;
    token.text = rest.substr(1, end - 1);
    return end + 1;
  } else {
    read_sign(rest, token);
  }
  return token.text.size();
}

/// A line goes on from the last if a `,` or a `||` joins them.
bool starts_statement(const Token& previous, const Token& token) {
  return previous.location.line != token.location.line && !previous.is(',') &&
         previous.code != sign("||") && token.code != sign("||");
}

/// As other languages have it. The lexer says so, since a comment's own text may be no tokens.
void refuse_foreign_comment(const Token& token, bool starts_line, std::string_view rest) {
  if (starts_line && rest.starts_with("#include")) fail(token.location, "write '.include'");
  if (rest.starts_with("/*") || (starts_line && (token.is('#') || token.code == sign("//")))) {
    fail(token.location, "a comment starts with ';', and a directive with '.'");
  }
}

bool opens_block(std::string_view directive) {
  return directive == ".if" || directive == ".repeat" || directive == ".macro" ||
         directive == ".function" || directive == ".chain";
}

bool continues_block(std::string_view directive) {
  return directive == ".elif" || directive == ".else";
}

std::string closer_of(std::string_view opener) {
  return continues_block(opener) ? ".endif" : ".end" + std::string(opener.substr(1));
}

}  // namespace

std::size_t pasted_length(Tokens tokens) {
  std::size_t length = 0;
  while (length < tokens.size() && (length == 0 || tokens[length].glued)) {
    const Token& piece = tokens[length];
    if (piece.is('{')) {
      while (length < tokens.size() && !tokens[length].is('}')) ++length;
      if (length == tokens.size()) fail(piece.location, "this '{' has no '}'");
    } else if (piece.kind == Token::Kind::kSign || piece.kind == Token::Kind::kString ||
               (length > 0 && !tokens[length - 1].is('}'))) {
      break;
    }
    ++length;
  }
  return length;
}

SourceFile::SourceFile(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
  if (text_.size() > kMaxSourceBytes) throw InputError({name_}, "a source is at most 4 MiB");
  read_tokens();
  match_blocks();
}

void SourceFile::read_tokens() {
  tokens_.reserve(text_.size() / 4);
  std::size_t statement = 0;
  std::size_t line_start = 0;
  std::size_t previous_end = std::string::npos;
  int line = 1;
  for (std::size_t at = 0; at < text_.size();) {
    const char letter = text_[at];
    if (letter == '\n') {
      ++line;
      line_start = ++at;
    } else if (letter == ' ' || letter == '\t' || letter == '\f') {
      ++at;
    } else if (letter == ';') {
      at = text_.find('\n', at);
    } else {
      const std::string_view rest = std::string_view(text_).substr(at);
      Token token{.glued = at == previous_end,
                  .location = {&name_, nullptr, line, static_cast<int>(at - line_start) + 1}};
      const std::size_t length = read_token(rest, token);
      if (token.kind == Token::Kind::kDirective) lower_case(token.text).copy(&text_[at], length);
      const bool starts = tokens_.empty() || starts_statement(tokens_.back(), token);
      refuse_foreign_comment(token, starts, rest);
      if (starts) end_statement(std::exchange(statement, tokens_.size()));
      previous_end = at += length;
      tokens_.push_back(token);
    }
  }
  end_statement(statement);
}

void SourceFile::end_statement(std::size_t first_token) {
  for (bool has_label = false; first_token < tokens_.size(); has_label = true) {
    const Tokens rest = Tokens(tokens_).subspan(first_token);
    const std::size_t length = pasted_length(rest);
    if (length == 0 || length == rest.size() || !rest[length].is(':')) {
      lines_.push_back({first_token, rest.size(), false, has_label});
      return;
    }
    lines_.push_back({first_token, length, true});
    first_token += length + 1;
  }
}

void SourceFile::match_blocks() {
  std::vector<Line*> open;
  for (Line& line : lines_) {
    const Token& head = tokens_[line.first_token];
    if (head.kind != Token::Kind::kDirective || line.is_label) continue;
    const bool continues = continues_block(head.text);
    const bool closes =
        head.text.starts_with(".end") && opens_block('.' + std::string(head.text.substr(4)));
    if (continues || closes) {
      if (open.empty()) fail(head.location, fmt::format("'{}' is in no block", head.text));
      const Token& opener = tokens_[open.back()->first_token];
      if (closer_of(opener.text) != (continues ? ".endif" : head.text) ||
          (continues && opener.text == ".else")) {
        fail(head.location,
             fmt::format("expected '{}' for the '{}' of line {}, not '{}'", closer_of(opener.text),
                         opener.text, opener.location.line, head.text));
      }
      if (head.text != ".elif") Directive(tokens(line)).expect(0, 0, "");
      open.back()->block_end = &line - lines_.data();
      open.pop_back();
    }
    if (continues || opens_block(head.text)) open.push_back(&line);
  }
  if (open.empty()) return;
  const Token& opener = tokens_[open.back()->first_token];
  fail(opener.location, fmt::format("this '{}' has no '{}'", opener.text, closer_of(opener.text)));
}

}  // namespace earsim::assembly
