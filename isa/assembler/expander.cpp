#include "isa/assembler/expander.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "isa/assembler/constants.hpp"
#include "isa/assembler/limits.hpp"
#include "isa/assembler/syntax.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::assembly {
namespace {

/// The cure for a word that other assemblers have, or else the nearest of ours.
std::string cure_for(std::string_view word, const std::vector<std::string>& known) {
  constexpr std::pair<std::string_view, std::string_view> kHabits[] = {
      {"equ", "NAME = VALUE"},       {".equ", "NAME = VALUE"}, {"mul", "mpy"},
      {".text", ".section program"}, {".data", ".section x"},  {".rept", ".repeat"}};
  for (const auto& [habit, ours] : kHabits) {
    if (lower_case(word) == habit) return fmt::format("; write '{}'", ours);
  }
  return did_you_mean(word, known);
}

[[noreturn]] void refuse_directive(const Token& name) {
  const std::vector<std::string> known = {
      ".align", ".assert",   ".bound",  ".chain",      ".decision",  ".default", ".elif",
      ".else",  ".endchain", ".endif",  ".endmacro",   ".endrepeat", ".entry",   ".endfunction",
      ".error", ".function", ".if",     ".frame_done", ".include",   ".macro",   ".org",
      ".probe", ".profile",  ".q23",    ".repeat",     ".saturates", ".section", ".set",
      ".space", ".table",    ".vector", ".word",       ".zero"};
  fail(name.location,
       fmt::format("unknown directive '{}'{}", name.text, cure_for(name.text, known)));
}

}  // namespace

Location Expander::Frame::location(std::size_t line) const {
  Location location = file.tokens(file.lines()[line])[0].location;
  location.scope = &scope;
  return location;
}

bool Expander::read_file(const std::string& path, const Location& included_at) {
  const std::string name = std::filesystem::path(path).lexically_normal().string();
  if (paths_read_.contains(name)) return true;
  std::optional<std::string> text = input_.read ? input_.read(name) : std::nullopt;
  if (!text) return false;
  paths_read_.insert(name);
  const SourceFile& file = files_.emplace_back(name, std::move(*text));
  const Builder::Context context = builder_.context();
  Bindings none;
  run({file, scopes_.emplace_back(Scope{.opened_at = included_at}), none}, 0, file.lines().size());
  builder_.restore(context);
  return true;
}

std::vector<Token> Expander::expand(const Frame& frame, std::size_t line) {
  return substitution_.expand(frame.file.tokens(frame.file.lines()[line]), frame.scope,
                              frame.bindings);
}

void Expander::run(const Frame& frame, std::size_t first, std::size_t end) {
  ++depth_;
  for (std::size_t line = first; line < end; ++line) {
    if (depth_ > kMaxDepth) {
      fail(frame.location(line),
           fmt::format("macros, includes and blocks nest more than {} deep", kMaxDepth));
    }
    program_.budget.spend_line(frame.location(line));
    if (frame.block_end(line) != 0) {
      line = run_block(frame, line);
    } else {
      run_line(frame, line);
    }
  }
  --depth_;
}

void Expander::run_body(const Frame& frame, std::size_t opener) {
  run(frame, opener + 1, frame.block_end(opener));
}

void Expander::run_line(const Frame& frame, std::size_t line) {
  const Line& source = frame.file.lines()[line];
  const std::vector<Token> tokens = expand(frame, line);
  const Token& first = tokens[0];
  if (source.is_label) return builder_.label(only_name(tokens, "the label"));
  if (first.kind == Token::Kind::kDirective) {
    return run_directive(Directive(tokens), source.has_label);
  }
  if (is_assignment(tokens)) return define_constant(program_, tokens);
  if (!first.is_name()) refuse_statement(tokens);
  if (const auto macro = macros_.find(first.text); macro != macros_.end()) {
    return call_macro(macro->second, tokens, frame.location(line));
  }
  if (!builder_.in_chain() && !is_mnemonic(first.text)) refuse_statement(tokens);
  builder_.statement(tokens, frame.location(line));
}

void Expander::refuse_statement(Tokens tokens) const {
  const Token& first = tokens[0];
  const bool equates = tokens.size() > 1 && lower_case(tokens[1].text).ends_with("equ");
  std::vector<std::string> known = mnemonics();
  for (const auto& [name, macro] : macros_) known.emplace_back(name);
  fail(first.location,
       fmt::format("unknown instruction or macro '{}'{}", first.text,
                   first.is_name() ? cure_for(equates ? "equ" : first.text, known) : ""));
}

void Expander::run_directive(const Directive& directive, bool has_label) {
  const std::string_view name = directive.name.text;
  if (name == ".include") return include(directive);
  if (name == ".default") return define_default(program_, directive);
  if (name == ".assert") return check_assertion(program_, directive);
  if (name == ".error") raise_error(program_, directive);
  if (name == ".set") {
    substitution_.expect_variables();
    return set_variable(program_, directive);
  }
  if (!builder_.directive(directive, has_label)) refuse_directive(directive.name);
}

std::size_t Expander::run_block(const Frame& frame, std::size_t opener) {
  const std::string_view name = frame.file.tokens(frame.file.lines()[opener])[0].text;
  if (name == ".if") return run_condition(frame, opener);
  if (name == ".macro") {
    define_macro(frame, opener);
    return frame.block_end(opener);
  }
  const std::vector<Token> tokens = expand(frame, opener);
  const Directive directive(tokens);
  const Builder::Context context = builder_.context();
  if (name == ".repeat") {
    run_repeat(frame, opener, directive);
  } else if (name == ".function") {
    const Scope& scope = scopes_.emplace_back(
        Scope{Scope::Kind::kFunction, builder_.begin_function(directive), frame.location(opener)});
    run_body({frame.file, scope, frame.bindings}, opener);
    builder_.end_function();
    builder_.restore(context);
  } else {
    builder_.begin_chain(directive);
    run_body(frame, opener);
    builder_.end_chain(directive);
    builder_.restore(context);
  }
  return frame.block_end(opener);
}

std::size_t Expander::run_condition(const Frame& frame, std::size_t opener) {
  for (bool taken = false; frame.block_end(opener) != 0; opener = frame.block_end(opener)) {
    program_.budget.spend_line(frame.location(opener));
    if (taken) continue;
    const std::vector<Token> tokens = expand(frame, opener);
    const Directive branch(tokens);
    const bool is_else = branch.name.text == ".else";
    if (!is_else) branch.expect(1, 1, "CONDITION");
    taken = is_else || program_.evaluator.value(branch.operands[0]).is_true();
    if (taken) run_body(frame, opener);
  }
  return opener;
}

void Expander::run_repeat(const Frame& frame, std::size_t opener, const Directive& directive) {
  directive.expect(1, 2, "COUNT[, INDEX]");
  const std::int64_t count =
      program_.evaluator.integer(directive.operands[0], 0, kMaxLines, "the count");
  Bindings& bindings = frame.bindings;
  Token index;
  if (directive.operands.size() > 1) {
    const Token& written = directive.operands[1][0];
    if (written.kind == Token::Kind::kNumber && !is_digit(written.text[0])) {
      fail(
          written.location,
          fmt::format("'{}' is already an index or a variable; choose another name", written.text));
    }
    index = only_name(directive.operands[1], "the index");
    refuse_reserved(index);
    index.location.scope = nullptr;
    bindings.push_back({index.text, {number_token(index, {})}});
  }
  for (std::int64_t pass = 0; pass < count; ++pass) {
    program_.budget.spend_line(directive.name.location);
    if (!index.text.empty()) bindings.back().tokens[0].value.integer = pass;
    const Scope& scope =
        scopes_.emplace_back(Scope{Scope::Kind::kRepeat, index.text, frame.location(opener), pass});
    run_body({frame.file, scope, bindings}, opener);
  }
  if (!index.text.empty()) bindings.pop_back();
}

void Expander::define_macro(const Frame& frame, std::size_t opener) {
  if (frame.scope.kind != Scope::Kind::kFile && frame.scope.kind != Scope::Kind::kFunction) {
    fail(frame.location(opener), "define a macro outside other macros and repeats");
  }
  const Macro macro(frame.file.tokens(frame.file.lines()[opener]), frame.file, opener);
  if (const auto [old, added] = macros_.emplace(macro.name.text, macro); !added) {
    fail(macro.name.location, fmt::format("the macro '{}' is already defined, at {}", old->first,
                                          old->second.name.location.place().text()));
  }
}

void Expander::call_macro(const Macro& macro, Tokens call, const Location& line) {
  const Builder::Context context = builder_.context();
  const Scope& scope = scopes_.emplace_back(Scope{Scope::Kind::kMacro, macro.name.text, line});
  // For the defaults, which each call copies.
  program_.budget.spend_tokens(macro.file->lines()[macro.line].token_count, line);
  Bindings bindings = macro.bind(call);
  run_body({*macro.file, scope, bindings}, macro.line);
  builder_.restore(context);
}

void Expander::include(const Directive& directive) {
  directive.expect(1, 1, "\"FILE\"");
  const Token& name = directive.operands[0][0];
  if (name.kind != Token::Kind::kString || directive.operands[0].size() > 1) {
    fail(name.location, "write the file's name in double quotes");
  }
  const Location& location = directive.name.location;
  program_.budget.spend_tokens(name.text.size(), location);
  std::vector<std::string> folders{std::filesystem::path(*location.file).parent_path().string()};
  folders.append_range(input_.include_folders);
  std::string searched;
  for (const std::string& folder : folders) {
    if (read_file((std::filesystem::path(folder) / name.text).string(), location)) return;
    searched += fmt::format("{}'{}'", searched.empty() ? "" : ", ", folder.empty() ? "." : folder);
  }
  fail(name.location, fmt::format("there is no file '{}' in {}", name.text, searched));
}

}  // namespace earsim::assembly
