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
// Before a loop: what it writes does not overlap what it reads.
#define EARSIM_INDEPENDENT _Pragma("GCC ivdep")
#else
#define EARSIM_KERNEL
#define EARSIM_INDEPENDENT
#endif

namespace earsim::hear {

/// Block exponents come from memory and may be anything. Past this, all is zero or saturated.
inline constexpr int kExponentLimit = 200;

constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

/// Adding this and taking it away again rounds to a whole number, ties to even.
inline constexpr double kRounder = 0x1.8p52;

inline double nearest(double value) { return (value + kRounder) - kRounder; }

/// Rounds and saturates a value, and counts in `saturated` if it did not fit.
inline Word24 narrow(double value, int& saturated) {
  const double rounded = nearest(value);
  const double word = std::clamp<double>(rounded, kWordMin, kWordMax);
  saturated += word != rounded ? 1 : 0;
  return static_cast<Word24>(word);
}

/// Does what narrow() does, in a third of the host's instructions, for values that fit a word.
class QuickNarrower {
 public:
  Word24 operator()(double value) {
    // A value that fits changes only the low 24 bits of this sum.
    const auto bits = std::bit_cast<std::uint64_t>(value + (kRounder - kWordMin));
    changed_ |= bits ^ std::bit_cast<std::uint64_t>(kRounder);
    return static_cast<Word24>(static_cast<std::uint32_t>(bits) + kWordMin);
  }
  bool all_fitted() const { return changed_ >> kWordBits == 0; }

 private:
  std::uint64_t changed_ = 0;
};

/// Calls fill(narrower), which narrows and stores values, and returns how many saturated. That is
/// rare, so the quick way is tried first, and `fill` must be fit to call twice.
template <typename Fill>
int narrow_all(Fill fill) {
  QuickNarrower quick;
  fill(quick);
  if (quick.all_fitted()) return 0;
  int saturated = 0;
  const auto careful = [&](double value) { return narrow(value, saturated); };
  fill(careful);
  return saturated;
}

/// output[i] = value(i), narrowed. Returns how many saturated.
template <typename Value>
int produce(Word24* output, int count, Value value) {
  return narrow_all([=](auto& narrower) {
    EARSIM_INDEPENDENT
    for (int i = 0; i < count; ++i) output[i] = narrower(value(i));
  });
}

struct Complex {
  double real;
  double imaginary;
};

/// As produce(), for a `value` that returns a Complex.
template <typename Value>
int produce_complex(Word24* output, int count, Value value) {
  return narrow_all([=](auto& narrower) {
    EARSIM_INDEPENDENT
    for (int i = 0; i < count; ++i) {
      const Complex element = value(i);
      output[2 * i] = narrower(element.real);
      output[2 * i + 1] = narrower(element.imaginary);
    }
  });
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
