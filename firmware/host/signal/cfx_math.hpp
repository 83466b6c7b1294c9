// The routines of firmware/lib/math.asm, and the CFX operations under them, for bit-exact
// references.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <span>
#include <vector>

#include "isa/fixed/word.hpp"

namespace earsim::host {

/// The format of features, and of a network's inputs and outputs.
inline constexpr int kFeatureBits = 16;

/// The `shift` instruction.
constexpr Accumulator56 shifted(Accumulator56 value, int left) {
  return left >= 0 ? value << left : value >> std::min(-left, 63);
}

/// The `norm` instruction, for a value that is not negative.
constexpr int normalising_shift(Accumulator56 value) {
  return kWordBits + kFractionBits - std::bit_width(static_cast<std::uint64_t>(value));
}

/// `ratio`: the Q23 quotient, limited to just under 1 either way. `divisor` is above 0.
inline Word24 fixed_ratio(Accumulator56 dividend, Accumulator56 divisor) {
  const int shift = normalising_shift(divisor);
  const std::int64_t below = shifted(divisor, shift) >> kWordBits;
  const std::int64_t above = shifted(std::min(std::abs(dividend), divisor), shift) >> kWordBits;
  const auto quotient = static_cast<Word24>((std::min(above, below - 1) << kFractionBits) / below);
  return dividend < 0 ? -quotient : quotient;
}

/// `find_largest`: the index of the largest value; the first, of equals.
template <typename Values>
int index_of_largest(const Values& values) {
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

inline void append_reals(std::span<const Word24> words, int fraction_bits,
                         std::vector<double>& reals) {
  const double step = to_real(1, fraction_bits);
  reals.resize(reals.size() + words.size());
  std::ranges::transform(words, reals.end() - std::ssize(words),
                         [step](Word24 word) { return step * word; });
}

inline std::vector<double> to_reals(std::span<const Word24> words, int fraction_bits) {
  std::vector<double> reals;
  append_reals(words, fraction_bits, reals);
  return reals;
}

inline std::vector<Word24> to_words(std::span<const double> reals, int fraction_bits) {
  std::vector<Word24> words;
  words.reserve(reals.size());
  for (const double real : reals) words.push_back(quantise(real, fraction_bits));
  return words;
}

}  // namespace earsim::host
