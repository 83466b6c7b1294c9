// Functions that work element by element, with a multiply or an add or two for each.
#include <algorithm>
#include <cmath>
#include <functional>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"

namespace earsim::hear {
namespace {

EARSIM_KERNEL int window_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const Word24* weights = buffers.read[kTable];
  return produce(buffers.write[kOutput], fields[kCount],
                 [=](int i) { return input[i] * power_of_two(-kFractionBits) * weights[i]; });
}

EARSIM_KERNEL int add_kernel(const Fields& fields, const Buffers& buffers) {
  return binary(fields, buffers, power_of_two(fields[kShift]), std::plus<double>());
}

EARSIM_KERNEL int subtract_kernel(const Fields& fields, const Buffers& buffers) {
  return binary(fields, buffers, power_of_two(fields[kShift]), std::minus<double>());
}

EARSIM_KERNEL int multiply_kernel(const Fields& fields, const Buffers& buffers) {
  return binary(fields, buffers, product_scale(fields), std::multiplies<double>());
}

EARSIM_KERNEL int larger_kernel(const Fields& fields, const Buffers& buffers) {
  return binary(fields, buffers, power_of_two(fields[kShift]),
                [](double left, double right) { return left > right ? left : right; });
}

EARSIM_KERNEL int smaller_kernel(const Fields& fields, const Buffers& buffers) {
  return binary(fields, buffers, power_of_two(fields[kShift]),
                [](double left, double right) { return left < right ? left : right; });
}

EARSIM_KERNEL int scale_kernel(const Fields& fields, const Buffers& buffers) {
  const double scale = fields[kValue] * power_of_two(total_shift(fields, buffers) - kFractionBits);
  return unary(fields, buffers, [=](double value) { return value * scale; });
}

EARSIM_KERNEL int shift_kernel(const Fields& fields, const Buffers& buffers) {
  const double scale = power_of_two(total_shift(fields, buffers));
  return unary(fields, buffers, [=](double value) { return value * scale; });
}

EARSIM_KERNEL int offset_kernel(const Fields& fields, const Buffers& buffers) {
  const double offset = fields[kValue];
  return unary(fields, buffers, [=](double value) { return value + offset; });
}

EARSIM_KERNEL int absolute_kernel(const Fields& fields, const Buffers& buffers) {
  return unary(fields, buffers, [](double value) { return std::fabs(value); });
}

EARSIM_KERNEL int clip_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24 least = fields[kValue];
  const Word24 most = fields[kSecondValue];
  const Word24* input = buffers.read[kInput];
  std::transform(input, input + fields[kCount], buffers.write[kOutput],
                 [=](Word24 value) { return std::min(std::max(value, least), most); });
  return 0;
}

int copy_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const int stride = fields[kStride];
  if (stride == 1) {
    std::copy_n(input, fields[kCount], buffers.write[kOutput]);
  } else {
    std::generate_n(buffers.write[kOutput], fields[kCount],
                    [&, i = 0]() mutable { return input[stride * i++]; });
  }
  return 0;
}

int fill_kernel(const Fields& fields, const Buffers& buffers) {
  std::fill_n(buffers.write[kOutput], fields[kCount], fields[kValue]);
  return 0;
}

EARSIM_KERNEL int mix_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* from = buffers.read[kInput];
  const Word24* to = buffers.read[kOther];
  const double share = *buffers.read[kTable] * power_of_two(-kFractionBits);
  return produce(buffers.write[kOutput], fields[kCount],
                 [=](int i) { return from[i] + (to[i] - from[i]) * share; });
}

EARSIM_KERNEL int smooth_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const Word24* state = buffers.read[kState];
  const Word24 rise = fields[kValue];
  const Word24 fall = fields[kSecondValue];
  return produce(buffers.write[kState], fields[kCount], [=](int i) {
    const Word24 gap = input[i] - state[i];
    return state[i] + gap * power_of_two(-kFractionBits) * (gap > 0 ? rise : fall);
  });
}

EARSIM_KERNEL int normalise_kernel(const Fields& fields, const Buffers& buffers) {
  const int bits = peak_bits(buffers.read[kInput], fields[kCount]);
  const int shift = bits == 0 ? 0 : kFractionBits - fields[kHeadroom] - bits;
  *buffers.write[kOutputExponent] = input_exponent(buffers) - shift;
  const double scale = power_of_two(shift);
  return unary(fields, buffers, [=](double value) { return value * scale; });
}

std::vector<Function> binary_functions() {
  const std::vector<Parameter> parameters = binary_parameters();
  return {
      {"add", "output = input + other", parameters, one_pass_cost(), for_each_element<0, 1, 2, 1>,
       add_kernel},
      {"subtract", "output = input - other", parameters, one_pass_cost(),
       for_each_element<0, 1, 2, 1>, subtract_kernel},
      {"multiply", "output = input * other", parameters, one_pass_cost(),
       for_each_element<1, 1, 2, 1>, multiply_kernel},
      {"larger", "output = the larger of input and other", parameters, one_pass_cost(),
       for_each_element<0, 1, 2, 1>, larger_kernel},
      {"smaller", "output = the smaller of input and other", parameters, one_pass_cost(),
       for_each_element<0, 1, 2, 1>, smaller_kernel},
  };
}

Function window_function() {
  return {"window",
          "output = input * coefficients",
          {input_vector(), reads("coefficients", kTable, count_words, "`count` words, Q23"),
           output_vector(), count_parameter()},
          {"window_setup + window_element * count", Basis::kFitted,
           [](const Fields& fields, const Costs& costs) {
             return costs.window_setup + costs.window_element * turns(fields[kCount], costs);
           }},
          for_each_element<1, 1, 2, 1>,
          window_kernel};
}

std::vector<Function> unary_functions() {
  const Parameter input = input_vector();
  const Parameter output = output_vector();
  const Parameter count = count_parameter();
  return {
      {"scale",
       "output = input * factor * 2^(exponent * exponent_scale)",
       {input, output, count, constant("factor", kValue, {}, "Q23"), shift_parameter(),
        input_exponent_parameter("exponent"), exponent_scale_parameter()},
       one_pass_cost(),
       for_each_element<1, 1, 1, 1>,
       scale_kernel},
      {"shift",
       "output = input * 2^(exponent * exponent_scale)",
       {input, output, count, shift_parameter(), input_exponent_parameter("exponent"),
        exponent_scale_parameter()},
       one_pass_cost(),
       for_each_element<0, 1, 1, 1>,
       shift_kernel},
      {"offset",
       "output = input + value",
       {input, output, count, constant("value", kValue, {}, "in the input's format")},
       one_pass_cost(),
       for_each_element<0, 1, 1, 1>,
       offset_kernel},
      {"absolute",
       "output = the absolute value of input",
       {input, output, count},
       one_pass_cost(),
       for_each_element<0, 1, 1, 1>,
       absolute_kernel},
      {"clip",
       "output = input, held between two limits; that does not count as saturation",
       {input, output, count, constant("least", kValue, kWordMin, "the lower limit"),
        constant("most", kSecondValue, kWordMax, "the upper limit")},
       two_pass_cost(),
       for_each_element<0, 2, 1, 1>,
       clip_kernel,
       [](const Fields& fields) {
         return fields[kValue] > fields[kSecondValue] ? "'least' is above 'most'" : nullptr;
       }},
      {"normalise",
       "Shifts a vector until its largest word just fits under the headroom, and writes the block "
       "exponent that undoes the shift",
       {input, output, count, writes("exponent", kOutputExponent, one_word, "one word"),
        headroom_parameter(), input_exponent_parameter("input_exponent")},
       two_pass_cost(),
       for_each_element<0, 2, 2, 1>,
       normalise_kernel},
  };
}

std::vector<Function> moving_functions() {
  const Parameter output = output_vector();
  const Parameter count = count_parameter();
  return {
      {"copy",
       "output[i] = input[i * stride]",
       {strided_input(), output, count, stride_parameter()},
       one_pass_cost(),
       for_each_element<0, 0, 1, 1>,
       copy_kernel,
       strided_conflict},
      {"fill",
       "output = value",
       {output, count, constant("value", kValue, 0, "any word")},
       one_pass_cost(),
       for_each_element<0, 0, 0, 1>,
       fill_kernel},
      {"mix",
       "A cross-fade: output = input + (other - input) * share",
       {input_vector(), other_vector(), reads("share", kTable, one_word, "one word, Q23"), output,
        count},
       two_pass_cost(),
       for_each_element<1, 2, 2, 1>,
       mix_kernel},
      {"smooth",
       "A one-pole follower for each element: state += (input - state) * (rise if input is above "
       "state, else fall)",
       {input_vector(), keeps(count_words, "`count` words: the smoothed values"), count,
        integer("rise", kValue, 0, kWordMax, {}, "Q23"),
        integer("fall", kSecondValue, 0, kWordMax, {}, "Q23")},
       two_pass_cost(),
       for_each_element<1, 2, 2, 1>,
       smooth_kernel},
  };
}

}  // namespace

std::vector<Function> vector_functions() {
  return join({{window_function()}, binary_functions(), unary_functions(), moving_functions()});
}

}  // namespace earsim::hear
