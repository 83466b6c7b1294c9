#include "isa/assembler/token.hpp"

#include <fmt/core.h>

namespace earsim::assembly {

std::vector<Place> Location::macro_calls() const {
  std::vector<Place> calls;
  for (const Scope* outer = scope; outer != nullptr; outer = outer->parent()) {
    if (outer->kind == Scope::Kind::kMacro) calls.push_back(outer->opened_at.place());
  }
  return calls;
}

std::string Location::origin() const {
  std::vector<std::string> steps;
  for (const Scope* outer = scope; outer != nullptr; outer = outer->parent()) {
    if (outer->kind == Scope::Kind::kMacro) {
      steps.push_back(
          fmt::format("in macro '{}', called at {}", outer->name, outer->opened_at.place().text()));
    } else if (outer->kind == Scope::Kind::kRepeat && !outer->name.empty()) {
      steps.push_back(fmt::format("with {} = {}", outer->name, outer->pass));
    }
  }
  // Runaway recursion is told well enough by its two ends.
  constexpr int kInnerSteps = 4;
  if (steps.size() > kInnerSteps + 2) {
    steps.erase(steps.begin() + kInnerSteps + 1, steps.end() - 1);
    steps[kInnerSteps] = "...";
  }
  std::string text;
  for (const std::string& step : steps) text += (text.empty() ? " (" : "; ") + step;
  return text.empty() ? text : text + ')';
}

void fail(const Location& location, const std::string& cause) {
  throw InputError(location.place(), cause + location.origin());
}

std::vector<Tokens> split(Tokens tokens, int separator) {
  std::vector<Tokens> pieces;
  if (tokens.empty()) return pieces;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += tokens[i].nesting();
    if (depth != 0 || tokens[i].code != separator) continue;
    if (i == start || i + 1 == tokens.size()) {
      fail(tokens[i].location, fmt::format("something is missing {} this '{}'",
                                           i == start ? "before" : "after", tokens[i].text));
    }
    pieces.push_back(tokens.subspan(start, i - start));
    start = i + 1;
  }
  pieces.push_back(tokens.subspan(start));
  return pieces;
}

const Token& only_name(Tokens tokens, std::string_view role) {
  if (!tokens[0].is_name()) fail(tokens[0].location, fmt::format("expected a name for {}", role));
  if (tokens.size() > 1) {
    fail(tokens[1].location,
         fmt::format("unexpected '{}' after the name of {}", tokens[1].text, role));
  }
  return tokens[0];
}

bool is_assignment(Tokens tokens) {
  return tokens.size() > 1 && tokens[0].is_name() && tokens[1].is('=');
}

Tokens assigned_value(Tokens tokens) {
  if (!is_assignment(tokens)) fail(tokens[0].location, "expected NAME = VALUE");
  if (tokens.size() == 2) fail(tokens[1].location, "a value is missing after this '='");
  return tokens.subspan(2);
}

void Directive::expect(std::size_t least, std::size_t most, std::string_view usage) const {
  if (operands.size() >= least && operands.size() <= most) return;
  const bool surplus = operands.size() > most;
  fail(surplus ? operands[most][0].location : name.location,
       fmt::format("too {} operands; write '{}{}{}'", surplus ? "many" : "few", name.text,
                   usage.empty() ? "" : " ", usage));
}

}  // namespace earsim::assembly
