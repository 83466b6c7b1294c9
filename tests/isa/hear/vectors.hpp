// Vectors for the tests of HEAR's functions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "isa/hear/routine.hpp"

namespace earsim::hear::test {

using Words = std::vector<Word24>;
using Reals = std::vector<double>;
using Settings = std::initializer_list<Routine::Setting>;

/// Uniform words of that many bits, sign included; the same on every host.
inline Words noise(int count, std::uint64_t seed, int bits = kWordBits) {
  Words words(count);
  for (Word24& word : words) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    seed ^= seed >> 29;
    word =
        static_cast<Word24>(static_cast<std::int64_t>(seed * 0x9E3779B97F4A7C15U) >> (64 - bits));
  }
  return words;
}

/// Runs a function that has one input and one output.
inline Words transform(std::string_view function, Settings settings, const Words& input,
                       int outputs) {
  Words output(outputs);
  Routine(function, settings).run({{"input", input}, {"output", output}});
  return output;
}

/// The largest distance, in least bits, from word i to the fraction expected(i), once saturated.
template <typename Expected>
double worst_error(const Words& words, Expected expected) {
  double worst = 0;
  for (int i = 0; i < std::ssize(words); ++i) {
    const double exact =
        std::clamp<double>(std::ldexp(expected(i), kFractionBits), kWordMin, kWordMax);
    if (std::isnan(exact)) return HUGE_VAL;
    worst = std::max(worst, std::abs(words[i] - exact));
  }
  return worst;
}

/// The error of correct rounding, with a little room for that of the expected value.
inline constexpr double kNearest = 0.5001;

}  // namespace earsim::hear::test
