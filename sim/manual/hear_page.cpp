#include <fmt/core.h>

#include "isa/hear/chain.hpp"
#include "sim/host/input_file.hpp"
#include "sim/manual/pages.hpp"

namespace earsim {
namespace {

using hear::Parameter;

std::string accepted_values(const Parameter& parameter) {
  switch (parameter.kind) {
    case Parameter::Kind::kAddress:
      if (parameter.read && parameter.written) return "address, read and written";
      return parameter.read ? "address, read" : "address, written";
    case Parameter::Kind::kPowerOfTwo:
      return fmt::format("a power of two, {} to {}", parameter.least, parameter.most);
    case Parameter::Kind::kInteger:
      return fmt::format("{} to {}", parameter.least, parameter.most);
    case Parameter::Kind::kWord:
      break;
  }
  return "a word";
}

std::string default_value(const Parameter& parameter) {
  if (!parameter.fallback) return "required";
  return parameter.kind == Parameter::Kind::kAddress ? "none" : std::to_string(*parameter.fallback);
}

std::string function_section(const hear::Function& function) {
  std::string text = fmt::format(
      "\n### {}\n\n{}.\n\nCode {}. Cycles ({}): `{}`.\n\n"
      "| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n",
      function.name, function.summary, function_code(function), basis_name(function.cost.basis),
      function.cost.formula);
  for (const Parameter& parameter : function.parameters) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", parameter.name, accepted_values(parameter),
                        default_value(parameter), parameter.description);
  }
  return text;
}

}  // namespace

std::string hear_manual() {
  std::string text = read_file(built_in_path("sim/manual/hear_preface.txt"));
  for (const hear::Coefficient& coefficient : hear::coefficients()) {
    text += fmt::format("| `{}` | {} | {} |\n", coefficient.key, coefficient.description,
                        basis_name(coefficient.basis));
  }
  text += "\n## Functions\n\n";
  for (const hear::Function& function : hear::functions()) {
    text += fmt::format("[`{0}`](#{0})\n", function.name);
  }
  for (const hear::Function& function : hear::functions()) text += function_section(function);
  return text;
}

}  // namespace earsim
