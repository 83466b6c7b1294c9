// What the rows of the instruction table are made of. `m` is a Machine or a Recorder throughout.
#pragma once

#include <string_view>
#include <vector>

#include "isa/cfx/machine.hpp"
#include "isa/cfx/recorder.hpp"
#include "isa/cfx/table.hpp"

namespace earsim::cfx {

/// One generic lambda, compiled once for each implementation of the primitives.
struct Semantics {
  template <typename Lambda>
  Semantics(Lambda lambda) : execute(lambda), record(lambda) {}  // implicit, to keep rows short

  void (*execute)(Machine&, const Operands&);
  void (*record)(Recorder&, const Operands&);
};

/// An operation as it is written down. In `syntax`, a letter in braces is an operand, whose type
/// operand_type() gives. `layout` lists the slot's bits from the top: binary digits, operand
/// letters (with a width, for numbers), and "_" for as many zeros as are left over.
struct Row {
  Slot slot;
  std::string_view syntax;
  std::string_view layout;
  std::string_view summary;
  Semantics semantics;
};

std::vector<Row> compute_rows();
std::vector<Row> transfer_rows();
std::vector<Row> control_rows();

const OperandType& operand_type(char letter);

/// How a pointer moves after an access.
enum Mode : std::uint8_t {
  kStay,
  kUp,
  kDown,
  kStep,
  kRingUp,
  kRingDown,
  kRingStep,
  kReversedStep,
};

inline constexpr std::int64_t kPadMask = (std::int64_t{1} << kPadBits) - 1;
inline constexpr std::int64_t kLowMask = (std::int64_t{1} << kHighShift) - 1;

/// The low 24 bits, as a signed word.
[[gnu::always_inline]] inline auto wrapped(auto value) {
  return (value << (64 - kWordBits)) >> (64 - kWordBits);
}

/// A register as the ALU sees it: an accumulator whole, a word in the place of the high word.
[[gnu::always_inline]] inline auto read_wide(auto& m, int index) {
  return is_accumulator(index) ? m.get(index) : m.get(index) << kHighShift;
}

/// The high word of an accumulator, rounded (halves up) and saturated.
[[gnu::always_inline]] inline auto narrowed(auto& m, auto wide) {
  return m.saturate(((wide >> (kHighShift - 1)) + 1) >> 1);
}

/// Where a part of an accumulator starts as it is held: the low word, the high word or the guard.
constexpr int part_shift(int index) { return kPadBits + (index - kA0Low) / 4 * kWordBits; }

/// A register as the 24-bit buses see it.
[[gnu::always_inline]] inline auto read_word(auto& m, int index) {
  if (is_accumulator(index)) return narrowed(m, m.get(index));
  if (index < kA0Low) return m.get(index);
  return wrapped(m.get(kA0 + index % 4) >> part_shift(index));
}

/// A word written to a whole accumulator becomes its high word, and clears the low one.
[[gnu::always_inline]] inline void write_word(auto& m, int index, auto word) {
  if (index < kA0Low) [[likely]] {
    return m.set(index, is_accumulator(index) ? word << kHighShift : word);
  }
  const int accumulator = kA0 + index % 4;
  const std::int64_t mask = std::int64_t{kWordMask} << part_shift(index);
  m.set(accumulator, (m.get(accumulator) & ~mask) | ((word << part_shift(index)) & mask));
}

}  // namespace earsim::cfx
