#include "isa/hear/chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "isa/text/suggest.hpp"

namespace earsim::hear {
namespace {

// Codes start above 0, so that neither cleared memory nor a small number passes for a step.
constexpr int kFirstCode = 0x01;
constexpr int kEndCode = 0x7F;
constexpr int kCodeShift = 16;
constexpr int kDetailMask = (1 << kCodeShift) - 1;

bool is_left_out(const Parameter& parameter, std::int64_t value) {
  return parameter.kind == Parameter::Kind::kAddress && parameter.fallback && value == kAbsent;
}

std::string range_fault(const Function& function, const Parameter& parameter, std::int64_t value) {
  if (parameter.kind == Parameter::Kind::kAddress) {
    return fmt::format("'{}' of {} is {:#x}; HEAR reaches only shared RAM and the FIFOs' views",
                       parameter.name, function.name, value);
  }
  const bool power = parameter.kind == Parameter::Kind::kPowerOfTwo;
  return fmt::format("'{}' of {} is {}; it must be {}from {} to {}", parameter.name, function.name,
                     value, power ? "a power of two " : "", parameter.least, parameter.most);
}

/// Judges the parameters together, once each is known to be in range.
void check_whole(Step& step) {
  const Function& function = *step.function;
  if (function.conflict != nullptr) step.fault = function.conflict(step.fields);
  if (step.fault == nullptr) step.kind = Step::Kind::kFunction;
}

void decode_parameters(Step& step, const Word24* word) {
  for (const Parameter& parameter : step.function->parameters) {
    const Word24 value = *word++;
    step.fields[parameter.field] = value;
    if (!parameter.accepts(value) && !is_left_out(parameter, value)) {
      step.fault = "a parameter is out of range";
      step.faulty = &parameter;
      return;
    }
  }
  check_whole(step);
}

void set_argument(Step& step, const Argument& argument, std::array<bool, kFieldCount>& given) {
  const Function& function = *step.function;
  const Parameter* parameter = function.find_parameter(argument.name);
  if (parameter == nullptr) {
    throw InputError(
        argument.place,
        fmt::format("{} has no parameter '{}'{}", function.name, argument.name,
                    did_you_mean(argument.name, function.parameters, &Parameter::name)));
  }
  if (given[parameter->field]) {
    throw InputError(argument.place, fmt::format("'{}' is given twice", argument.name));
  }
  // Address 0 is refused here even for an optional operand: it is a label in private RAM.
  if (!parameter->accepts(argument.value)) {
    throw InputError(argument.place, range_fault(function, *parameter, argument.value));
  }
  given[parameter->field] = true;
  step.fields[parameter->field] = static_cast<std::int32_t>(argument.value);
}

}  // namespace

Step decode(std::span<const Word24> memory) {
  Step step;
  constexpr const char* kCutShort = "the chain runs past the end of shared RAM";
  if (memory.empty()) {
    step.fault = kCutShort;
    return step;
  }
  const int code = memory[0] >> kCodeShift;
  const int detail = memory[0] & kDetailMask;
  if (code == kEndCode && detail <= kChainInterrupts) {
    step.kind = Step::Kind::kEnd;
    if (detail > 0) step.interrupt = detail - 1;
    return step;
  }
  const auto table = functions();
  const auto index = static_cast<std::size_t>(code - kFirstCode);
  if (index >= table.size() || std::ssize(table[index].parameters) != detail) {
    step.fault = "this word is neither a HEAR function nor the end of a chain";
    return step;
  }
  step.function = &table[index];
  step.words = 1 + detail;
  if (std::ssize(memory) < step.words) {
    step.fault = kCutShort;
  } else {
    decode_parameters(step, memory.data() + 1);
  }
  return step;
}

std::string illegal_reason(const Step& step) {
  if (step.faulty != nullptr) {
    return range_fault(*step.function, *step.faulty, step.fields[step.faulty->field]);
  }
  if (step.function != nullptr) return fmt::format("{}: {}", step.function->name, step.fault);
  return step.fault;
}

Step make_step(std::string_view function, std::span<const Argument> arguments, const Place& place) {
  Step step;
  step.function = find_function(function);
  if (step.function == nullptr) {
    throw InputError(place, fmt::format("unknown HEAR function '{}'{}", function,
                                        did_you_mean(function, functions(), &Function::name)));
  }
  step.words = 1 + static_cast<int>(step.function->parameters.size());
  std::array<bool, kFieldCount> given{};
  for (const Argument& argument : arguments) set_argument(step, argument, given);
  for (const Parameter& parameter : step.function->parameters) {
    if (given[parameter.field]) continue;
    if (!parameter.fallback) {
      throw InputError(place, fmt::format("{} needs '{}' ({})", function, parameter.name,
                                          parameter.description));
    }
    step.fields[parameter.field] = *parameter.fallback;
  }
  check_whole(step);
  if (step.kind == Step::Kind::kIllegal) throw InputError(place, illegal_reason(step));
  return step;
}

int function_code(const Function& function) {
  return kFirstCode + static_cast<int>(&function - functions().data());
}

std::vector<Word24> encode(const Step& step) {
  std::vector<Word24> words = {function_code(*step.function) << kCodeShift | (step.words - 1)};
  for (const Parameter& parameter : step.function->parameters) {
    words.push_back(step.fields[parameter.field]);
  }
  return words;
}

Word24 encode_end(std::optional<int> interrupt) {
  return kEndCode << kCodeShift | (interrupt ? 1 + *interrupt : 0);
}

Operands operands(const Step& step) {
  Operands list;
  for (const Parameter& parameter : step.function->parameters) {
    const std::int32_t address = step.fields[parameter.field];
    if (parameter.kind != Parameter::Kind::kAddress || address == kAbsent) continue;
    list.items[list.count++] = {static_cast<Address>(address),
                                static_cast<Address>(parameter.words(step.fields)),
                                parameter.field,
                                parameter.read,
                                parameter.written,
                                &parameter};
  }
  return list;
}

Cycles cycles(const Step& step, const Costs& costs) {
  // A coefficient such as 1.1 is not exact in binary; its error must not cost a whole cycle.
  constexpr double kTolerance = 1e-6;
  const double exact = step.function->cost.cycles(step.fields, costs);
  return static_cast<Cycles>(std::max(1.0, std::ceil(exact - kTolerance)));
}

}  // namespace earsim::hear
