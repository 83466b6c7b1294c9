// HEAR's rounding and saturation, for its kernels.
//
// Many kernels hold fixed-point values in doubles, because hosts have vector instructions for
// those and not for 48-bit integers. A sum of a few products of words fits a double's 53 bits, so
// such arithmetic is exact, and the only rounding is the one that is written out.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "isa/hear/function.hpp"

// Compiles a kernel, and all that it calls, once for each kind of host; the loader picks one.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define EARSIM_KERNEL __attribute__((target_clones("avx2", "default"), flatten))
#else
#define EARSIM_KERNEL
#endif

namespace earsim::hear {

/// Block exponents come from memory and may be anything. Past this, all is zero or saturated.
inline constexpr int kExponentLimit = 200;

constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

/// Adding this and taking it away again rounds to a whole number, ties to even.
inline constexpr double kRounder = 0x1.8p52;

/// Rounds a value of under 2^31, saturates it, and counts in `saturated` if that changed it.
inline Word24 narrow_small(double value, int& saturated) {
  const auto rounded = static_cast<Word24>((value + kRounder) - kRounder);
  const Word24 word = std::min(std::max(rounded, kWordMin), kWordMax);
  saturated += word != rounded ? 1 : 0;
  return word;
}

/// As narrow_small(), for a value of any size.
inline Word24 narrow(double value, int& saturated) {
  constexpr double kFar = 0x1p30;
  const double floored = value > -kFar ? value : -kFar;
  return narrow_small(floored < kFar ? floored : kFar, saturated);
}

/// output[i] = narrow(value(i)). Returns how many saturated.
template <typename Value>
int produce(Word24* __restrict output, int count, Value value) {
  int saturated = 0;
  for (int i = 0; i < count; ++i) output[i] = narrow(value(i), saturated);
  return saturated;
}

struct Complex {
  double real;
  double imaginary;
};

/// As produce(), for a `value` that returns a Complex.
template <typename Value>
int produce_complex(Word24* __restrict output, int count, Value value) {
  int saturated = 0;
  for (int i = 0; i < count; ++i) {
    const Complex element = value(i);
    output[2 * i] = narrow(element.real, saturated);
    output[2 * i + 1] = narrow(element.imaginary, saturated);
  }
  return saturated;
}

inline double squared_magnitude(const Word24* values, int index) {
  const double real = values[2 * index];
  const double imaginary = values[2 * index + 1];
  return real * real + imaginary * imaginary;
}

/// output = operation(input), element by element.
template <typename Operation>
int unary(const Fields& fields, const Buffers& buffers, Operation operation) {
  const Word24* input = buffers.read[kInput];
  return produce(buffers.write[kOutput], fields[kCount],
                 [=](int i) { return operation(input[i]); });
}

/// output = operation(input, other) * scale, for a function with binary_parameters().
template <typename Operation>
int binary(const Fields& fields, const Buffers& buffers, double scale, Operation operation) {
  const Word24* input = buffers.read[kInput];
  const Word24* other = buffers.read[kOther];
  if (fields[kStride] == 0) {
    const double only = *other;
    return unary(fields, buffers, [=](double value) { return operation(value, only) * scale; });
  }
  return produce(buffers.write[kOutput], fields[kCount],
                 [=](int i) { return operation(input[i], other[i]) * scale; });
}

/// As narrow(), for sum / 2^bits. A long sum of products does not fit a double.
inline Word24 narrow_sum(std::int64_t sum, int bits, int& saturated) {
  if (bits > 0) sum = (sum + (std::int64_t{1} << (bits - 1)) - 1 + ((sum >> bits) & 1)) >> bits;
  saturated += fits_word(sum) ? 0 : 1;
  return saturate_word(sum);
}

inline std::int64_t sum_of_products(const Word24* left, const Word24* right, int count) {
  std::int64_t sum = 0;
  for (int i = 0; i < count; ++i) sum += std::int64_t{left[i]} * right[i];
  return sum;
}

/// What turns a product of two words into a word, with the step's shift.
inline double product_scale(const Fields& fields) {
  return power_of_two(fields[kShift] - kFractionBits);
}

/// The bits that narrow_sum() drops to do the same.
inline int product_bits(const Fields& fields) { return kFractionBits - fields[kShift]; }

/// The block exponent of the step's input; 0 if it has none.
inline int input_exponent(const Buffers& buffers) {
  const Word24* exponent = buffers.read[kInputExponent];
  return exponent == nullptr ? 0 : std::clamp(*exponent, -kExponentLimit, kExponentLimit);
}

/// The step's shift, with that which its input's block exponent calls for.
inline int total_shift(const Fields& fields, const Buffers& buffers) {
  return fields[kShift] + input_exponent(buffers) * fields[kExponentScale];
}

/// The bits that the largest magnitude among the words takes; 0 if all are zero.
inline int peak_bits(const Word24* words, int count) {
  std::uint32_t all = 0;
  for (int i = 0; i < count; ++i) all |= static_cast<std::uint32_t>(std::abs(words[i]));
  return static_cast<int>(std::bit_width(all));
}

}  // namespace earsim::hear
