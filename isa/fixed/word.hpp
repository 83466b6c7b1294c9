// The chip's number formats: 24-bit words and 56-bit accumulators, in two's complement.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace earsim {

/// A data word, sign-extended. As a fraction (Q23) it spans -1 to just under 1.
using Word24 = std::int32_t;
/// An accumulator, sign-extended: 8 guard bits, the high word, the low word.
using Accumulator56 = std::int64_t;
/// A word address in one memory space.
using Address = std::uint32_t;
using Cycles = std::uint64_t;

inline constexpr int kWordBits = 24;
inline constexpr int kFractionBits = kWordBits - 1;
inline constexpr int kAccumulatorBits = 56;
inline constexpr Word24 kWordMax = (1 << kFractionBits) - 1;
inline constexpr Word24 kWordMin = -kWordMax - 1;
inline constexpr std::uint32_t kWordMask = (1U << kWordBits) - 1;

/// The low `bits` bits of `value`, as a signed number.
constexpr std::int64_t sign_extend(std::int64_t value, int bits) {
  return (value << (64 - bits)) >> (64 - bits);
}

constexpr Word24 wrap_word(std::int64_t value) {
  return static_cast<Word24>(sign_extend(value, kWordBits));
}

constexpr bool fits_word(std::int64_t value) { return value >= kWordMin && value <= kWordMax; }

constexpr Word24 saturate_word(std::int64_t value) {
  return static_cast<Word24>(std::clamp<std::int64_t>(value, kWordMin, kWordMax));
}

/// value / 2^bits, with halves rounded up. `bits` is at least 1.
constexpr std::int64_t round_shift(std::int64_t value, int bits) {
  return ((value >> (bits - 1)) + 1) >> 1;
}

/// The CFX's fractional product of two words, as it lands in an accumulator.
constexpr Accumulator56 fractional_product(Word24 left, Word24 right) {
  return std::int64_t{left} * right * 2;
}

/// A word as it enters an accumulator: in the high word.
constexpr Accumulator56 to_accumulator(Word24 word) { return std::int64_t{word} << kWordBits; }

/// An accumulator as the CFX stores it: rounded to the high word, then saturated.
constexpr Word24 to_word(Accumulator56 value) {
  return saturate_word(round_shift(value, kWordBits));
}

/// The nearest word to `value` in the Q format with that many fraction bits, saturated.
inline Word24 quantise(double value, int fraction_bits = kFractionBits) {
  const double scaled = std::round(std::ldexp(value, fraction_bits));
  return static_cast<Word24>(std::clamp<double>(scaled, kWordMin, kWordMax));
}

inline double to_real(Word24 word, int fraction_bits = kFractionBits) {
  return std::ldexp(word, -fraction_bits);
}

}  // namespace earsim
