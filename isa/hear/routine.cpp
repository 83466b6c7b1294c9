#include "isa/hear/routine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <vector>

#include "isa/memory_map.hpp"

namespace earsim::hear {
namespace {

[[noreturn]] void refuse_binding(const Step& step, std::string_view name, std::string_view why) {
  throw std::invalid_argument(fmt::format("operand '{}' of {} {}", name, step.function->name, why));
}

bool overlap(std::span<const Word24> one, std::span<const Word24> other) {
  const std::less<> before;
  return before(one.data(), other.data() + other.size()) &&
         before(other.data(), one.data() + one.size());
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
  for (const Parameter& parameter : step_.function->parameters) {
    if (parameter.words == nullptr) continue;
    operands_.push_back({&parameter, static_cast<std::size_t>(parameter.words(step_.fields))});
  }
}

const Routine::Operand& Routine::operand_for(const Binding& binding) const {
  for (const Operand& operand : operands_) {
    if (operand.parameter->name != binding.name) continue;
    if (binding.source.size() < operand.words) refuse_binding(step_, binding.name, "is too short");
    if (operand.parameter->written && binding.target == nullptr) {
      refuse_binding(step_, binding.name, "is const");
    }
    return operand;
  }
  refuse_binding(step_, binding.name, "does not exist");
}

int Routine::run(std::initializer_list<Binding> bindings) const {
  Buffers buffers;
  for (const Binding& binding : bindings) {
    const Parameter& parameter = *operand_for(binding).parameter;
    if (parameter.read) buffers.read[parameter.field] = binding.source.data();
    if (parameter.written) buffers.write[parameter.field] = binding.target;
  }
  for (const auto& [parameter, words] : operands_) {
    if (buffers.write[parameter->field] != nullptr) {
      copy_inputs_within({buffers.write[parameter->field], words}, buffers);
    } else if (buffers.read[parameter->field] == nullptr && !parameter->fallback) {
      refuse_binding(step_, parameter->name, "is missing");
    }
  }
  return hear::run(step_, buffers);
}

/// Kernels take it that nothing which they read is written.
void Routine::copy_inputs_within(std::span<const Word24> output, Buffers& buffers) const {
  thread_local std::array<std::vector<Word24>, kAddressFields> copies;
  for (const auto& [parameter, words] : operands_) {
    const Word24*& input = buffers.read[parameter->field];
    if (input == nullptr || !overlap({input, words}, output)) continue;
    copies[parameter->field].assign(input, input + words);
    input = copies[parameter->field].data();
  }
}

}  // namespace earsim::hear
