#include "isa/hear/routine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "isa/memory_map.hpp"

namespace earsim::hear {
namespace {

[[noreturn]] void refuse_binding(const Step& step, std::string_view name, std::string_view why) {
  throw std::invalid_argument(fmt::format("operand '{}' of {} {}", name, step.function->name, why));
}

void attach(const Step& step, const Binding& binding, Buffers& buffers) {
  thread_local std::array<std::vector<Word24>, kAddressFields> copies;
  const Parameter* operand = step.function->find_parameter(binding.name);
  if (operand == nullptr || operand->words == nullptr) {
    refuse_binding(step, binding.name, "does not exist");
  }
  const int words = operand->words(step.fields);
  if (std::ssize(binding.source) < words) refuse_binding(step, binding.name, "is too short");
  if (operand->read) {
    copies[operand->field].assign(binding.source.begin(), binding.source.begin() + words);
    buffers.read[operand->field] = copies[operand->field].data();
  }
  if (operand->written) buffers.write[operand->field] = binding.target;
  if (operand->written && binding.target == nullptr) refuse_binding(step, binding.name, "is const");
}

}  // namespace

Routine::Routine(std::string_view function, std::initializer_list<Setting> settings) {
  const Place place{"HEAR"};
  std::vector<Argument> arguments;
  for (const auto& [name, value] : settings) arguments.push_back({name, value, place});
  if (const Function* found = find_function(function)) {
    for (const Parameter& parameter : found->parameters) {
      const bool required_operand = parameter.words != nullptr && !parameter.fallback;
      if (required_operand) arguments.push_back({parameter.name, kSharedBase, place});
    }
  }
  step_ = make_step(function, arguments, place);
}

int Routine::run(std::initializer_list<Binding> bindings) const {
  Buffers buffers;
  for (const Binding& binding : bindings) attach(step_, binding, buffers);
  for (const Parameter& parameter : step_.function->parameters) {
    if (parameter.words == nullptr || parameter.fallback) continue;
    if (buffers.read[parameter.field] == nullptr && buffers.write[parameter.field] == nullptr) {
      refuse_binding(step_, parameter.name, "is missing");
    }
  }
  return hear::run(step_, buffers);
}

}  // namespace earsim::hear
