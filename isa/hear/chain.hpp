// Chains as they lie in shared RAM: steps, one after another, then an end word.
//
//   step   a header word (function code << 16 | parameter count), then a word for each parameter
//   end    one word (kEndCode << 16 | 0, or 1 + the number of the HEAR interrupt to raise)
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/hear/function.hpp"
#include "isa/text/input_error.hpp"

namespace earsim::hear {

/// A chain may raise one of this many interrupts when it ends.
inline constexpr int kChainInterrupts = 4;
inline constexpr int kMaxStepWords = 12;

struct Step {
  enum class Kind : std::uint8_t { kFunction, kEnd, kIllegal };
  Kind kind = Kind::kIllegal;
  int words = 1;                       ///< that it takes in the chain
  const Function* function = nullptr;  ///< also of an illegal step, if its header was good
  Fields fields{};
  std::optional<int> interrupt;       ///< of an end
  const char* fault = nullptr;        ///< of an illegal step; see illegal_reason()
  const Parameter* faulty = nullptr;  ///< the parameter that is out of range, if one is
};

/// The step at the start of `memory`, which may run on past it. Neither throws nor allocates.
Step decode(std::span<const Word24> memory);

/// Such as "'size' of fft is 100; it must be a power of two from 16 to 1024".
std::string illegal_reason(const Step& step);

struct Argument {
  std::string_view name;
  std::int64_t value = 0;
  Place place;
};

/// A legal step, with defaults filled in. Throws InputError for an unknown function, and for an
/// unknown, repeated, missing or out-of-range parameter.
Step make_step(std::string_view function, std::span<const Argument> arguments, const Place& place);

int function_code(const Function& function);
/// The step's words: always 1 + the number of its function's parameters.
std::vector<Word24> encode(const Step& step);
Word24 encode_end(std::optional<int> interrupt);

struct Operand {
  Address address;
  Address words;
  Field field;  ///< its index in Buffers
  bool read;
  bool written;
  const Parameter* parameter;
};

struct Operands {
  std::array<Operand, kAddressFields> items;
  int count = 0;
  const Operand* begin() const { return items.data(); }
  const Operand* end() const { return items.data() + count; }
};

// These take a legal function step. All but run() depend on nothing but the step's own words.

/// The memory that the step touches. Optional operands that are absent are left out.
Operands operands(const Step& step);
/// At least 1.
Cycles cycles(const Step& step, const Costs& costs);
inline Events events(const Step& step) { return step.function->events(step.fields); }
/// Returns how many values saturated.
inline int run(const Step& step, const Buffers& buffers) {
  return step.function->kernel(step.fields, buffers);
}

}  // namespace earsim::hear
