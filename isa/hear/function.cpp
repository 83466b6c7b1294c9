#include "isa/hear/function.hpp"

#include <algorithm>

#include "isa/hear/definition.hpp"

namespace earsim::hear {

std::span<const Function> functions() {
  static const std::vector<Function> table =
      join({vector_functions(), complex_functions(), nonlinear_functions(), matrix_functions(),
            statistics_functions(), transform_functions(), filter_functions()});
  return table;
}

const Function* find_function(std::string_view name) {
  const auto table = functions();
  const auto found = std::ranges::find(table, name, &Function::name);
  return found == table.end() ? nullptr : &*found;
}

const Parameter* Function::find_parameter(std::string_view parameter_name) const {
  const auto found = std::ranges::find(parameters, parameter_name, &Parameter::name);
  return found == parameters.end() ? nullptr : &*found;
}

}  // namespace earsim::hear
