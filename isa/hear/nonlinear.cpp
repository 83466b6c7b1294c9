// Roots and quotients, which HEAR finds by iteration; logarithms and exponentials, from tables.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"

namespace earsim::hear {
namespace {

// A double's root or quotient has so many spare bits that rounding it gives the nearest word to
// the true one, as the iteration does.

EARSIM_KERNEL int magnitude_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const double scale = power_of_two(fields[kShift]);
  return produce(buffers.write[kOutput], fields[kCount],
                 [=](int i) { return std::sqrt(squared_magnitude(input, i)) * scale; });
}

EARSIM_KERNEL int root_kernel(const Fields& fields, const Buffers& buffers) {
  const double scale = power_of_two(kFractionBits + 2 * fields[kShift]);
  return unary(fields, buffers,
               [=](Word24 value) { return std::sqrt(std::max(value, 0) * scale); });
}

EARSIM_KERNEL int divide_kernel(const Fields& fields, const Buffers& buffers) {
  constexpr double kNearlyZero = 0x1p-60;
  return binary(
      fields, buffers, power_of_two(kFractionBits + fields[kShift]),
      [](double left, double right) { return left / (right == 0 ? kNearlyZero : right); });
}

/// A function from 0 to 1 in Q23, as straight lines between 257 points.
class Lookup {
 public:
  explicit Lookup(double (*function)(double)) {
    for (int i = 0; i <= kSegments; ++i) {
      const double value = function(static_cast<double>(i) / kSegments);
      points_[i] = static_cast<std::int32_t>(std::lround(std::ldexp(value, kFractionBits)));
    }
  }

  /// Takes the fraction bits of `argument`, and ignores the rest.
  std::int32_t operator()(std::int32_t argument) const {
    const int index = (argument >> kRestBits) & (kSegments - 1);
    const std::int32_t rest = argument & ((1 << kRestBits) - 1);
    const std::int32_t rise = points_[index + 1] - points_[index];
    return points_[index] + ((rise * rest + (1 << (kRestBits - 1))) >> kRestBits);
  }

 private:
  static constexpr int kIndexBits = 8;
  static constexpr int kSegments = 1 << kIndexBits;
  static constexpr int kRestBits = kFractionBits - kIndexBits;
  std::array<std::int32_t, kSegments + 1> points_{};
};

EARSIM_KERNEL int log_kernel(const Fields& fields, const Buffers& buffers) {
  static const Lookup table([](double fraction) { return std::log2(1 + fraction); });
  // A float holds a word exactly, as its leading bit's place and the 23 bits after that.
  constexpr int kFloatBias = 127;
  const int bias = total_shift(fields, buffers) - kFloatBias - kFractionBits;
  const double scale = power_of_two(fields[kFraction]);
  const double floor = fields[kValue];
  return unary(fields, buffers, [=](Word24 value) {
    const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(value));
    const int whole = value > 0 ? (bits >> kFractionBits) + bias : kWordMin;
    const double logarithm = whole + table(bits) * power_of_two(-kFractionBits);
    return (logarithm > floor ? logarithm : floor) * scale;
  });
}

EARSIM_KERNEL int exp2_kernel(const Fields& fields, const Buffers& buffers) {
  static const Lookup table([](double fraction) { return std::exp2(fraction); });
  const int fraction = fields[kFraction];
  const int shift = fields[kShift];
  return unary(fields, buffers, [=](Word24 value) {
    const int whole = std::clamp((value >> fraction) + shift, -kExponentLimit, kExponentLimit);
    return table(value << (kFractionBits - fraction)) * power_of_two(whole);
  });
}

Cost root_cost(Basis basis) {
  return {"root_setup + root_element * count", basis, [](const Fields& fields, const Costs& costs) {
            return costs.root_setup + costs.root_element * turns(fields[kCount], costs);
          }};
}

Cost lookup_cost(Basis basis) {
  return {"lookup_setup + lookup_element * count", basis,
          [](const Fields& fields, const Costs& costs) {
            return costs.lookup_setup + costs.lookup_element * turns(fields[kCount], costs);
          }};
}

std::vector<Function> lookup_functions() {
  constexpr int kRange = 128;
  const Parameter fraction =
      integer("fraction", kFraction, 0, kFractionBits, 16, "fraction bits of the logarithms");
  const auto addend = [](std::string_view description) {
    return integer("shift", kShift, -kRange, kRange, 0, description);
  };
  return {
      {"log",
       "output = max(log2(input) + exponent * exponent_scale + shift, floor), from a table good to "
       "3e-6. An input of 0 or less gives the floor",
       {input_vector(), output_vector(), count_parameter(), input_exponent_parameter("exponent"),
        exponent_scale_parameter(), addend("added to the logarithm"),
        integer("floor", kValue, -kRange, kRange - 1, -kRange, "the least result, a whole number"),
        fraction},
       lookup_cost(Basis::kFitted),
       for_each_element<1, 4, 3, 1>,
       log_kernel},
      {"exp2",
       "output = 2^(input + shift), from a table good to one part in a million",
       {input_vector(), output_vector(), count_parameter(), addend("added to the input"), fraction},
       lookup_cost(Basis::kAssumed),
       for_each_element<1, 4, 3, 1>,
       exp2_kernel},
  };
}

}  // namespace

std::vector<Function> nonlinear_functions() {
  // The iteration takes an add for each bit of the result.
  return join({
      {{"magnitude",
        "output = sqrt(real^2 + imaginary^2), to the nearest word",
        {complex_input(), output_vector(), count_parameter(), shift_parameter()},
        root_cost(Basis::kFitted),
        for_each_element<2, 2 + kWordBits, 2, 1>,
        magnitude_kernel},
       {"sqrt",
        "output = sqrt(input), to the nearest word; 0 for a negative input",
        {input_vector(), output_vector(), count_parameter(), shift_parameter()},
        root_cost(Basis::kAssumed),
        for_each_element<0, kWordBits, 1, 1>,
        root_kernel},
       {"divide", "output = input / other. Division by 0 saturates, but 0 / 0 is 0",
        binary_parameters(), root_cost(Basis::kAssumed), for_each_element<0, kWordBits, 2, 1>,
        divide_kernel}},
      lookup_functions(),
  });
}

}  // namespace earsim::hear
