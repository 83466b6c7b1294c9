#include "isa/assembler/macro.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "isa/assembler/limits.hpp"
#include "isa/assembler/syntax.hpp"
#include "isa/text/suggest.hpp"

namespace earsim::assembly {

Macro::Macro(Tokens header, const SourceFile& source, std::size_t index)
    : file(&source), line(index) {
  if (header.size() < 2) fail(header[0].location, "write '.macro NAME PARAMETER, ...'");
  name = only_name(header.subspan(1, 1), "the macro");
  if (is_mnemonic(name.text)) {
    fail(name.location, fmt::format("'{}' is an instruction; choose another name", name.text));
  }
  for (const Tokens piece : split(header.subspan(2))) {
    const bool has_default = is_assignment(piece);
    const Token& parameter = only_name(has_default ? piece.first(1) : piece, "a parameter");
    refuse_reserved(parameter);
    if (parameters.size() == kMaxParameters) {
      fail(parameter.location, fmt::format("a macro has at most {} parameters", kMaxParameters));
    }
    if (std::ranges::contains(parameters, parameter.text, &Binding::name)) {
      fail(parameter.location, fmt::format("two parameters are named '{}'", parameter.text));
    }
    parameters.push_back({parameter.text});
    if (has_default) parameters.back().tokens = as_argument(assigned_value(piece));
  }
}

Bindings Macro::bind(Tokens call) const {
  Bindings bindings = parameters;
  std::vector<bool> given(bindings.size());
  std::size_t position = 0;
  for (const Tokens argument : split(call.subspan(1))) {
    const Token& first = argument[0];
    const bool named = is_assignment(argument);
    if (named) {
      position = std::ranges::find(bindings, first.text, &Binding::name) - bindings.begin();
    }
    if (position == bindings.size()) {
      if (!named) fail(first.location, fmt::format("too many arguments for '{}'", name.text));
      fail(first.location, fmt::format("'{}' has no parameter '{}'{}", name.text, first.text,
                                       did_you_mean(first.text, parameters, &Binding::name)));
    }
    if (given[position]) {
      fail(first.location, fmt::format("'{}' is given twice", bindings[position].name));
    }
    given[position] = true;
    bindings[position++].tokens = as_argument(named ? assigned_value(argument) : argument);
  }
  for (const Binding& binding : bindings) {
    if (!binding.tokens.empty()) continue;
    fail(call[0].location, fmt::format("'{}' needs an argument for '{}'", name.text, binding.name));
  }
  return bindings;
}

}  // namespace earsim::assembly
