// Products of complex vectors, which lie in memory as real part, imaginary part, real part...
#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"

namespace earsim::hear {
namespace {

EARSIM_KERNEL int power_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const double scale = product_scale(fields);
  return produce(buffers.write[kOutput], fields[kCount],
                 [=](int i) { return squared_magnitude(input, i) * scale; });
}

EARSIM_KERNEL int gain_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const Word24* gains = buffers.read[kOther];
  const double scale = product_scale(fields);
  return produce_complex(buffers.write[kOutput], fields[kCount], [=](int i) {
    const double gain = gains[i] * scale;
    return Complex{input[2 * i] * gain, input[2 * i + 1] * gain};
  });
}

EARSIM_KERNEL int complex_multiply_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24* input = buffers.read[kInput];
  const Word24* other = buffers.read[kOther];
  const double scale = product_scale(fields);
  const double imaginary_scale = fields[kValue] == 0 ? scale : -scale;
  return produce_complex(buffers.write[kOutput], fields[kCount], [=](int i) {
    const double real = other[2 * i] * scale;
    const double imaginary = other[2 * i + 1] * imaginary_scale;
    return Complex{input[2 * i] * real - input[2 * i + 1] * imaginary,
                   input[2 * i] * imaginary + input[2 * i + 1] * real};
  });
}

}  // namespace

std::vector<Function> complex_functions() {
  const Parameter input = complex_input();
  const Parameter output = writes("output", kOutput, complex_words, "`count` complex values");
  const Parameter count = count_parameter();
  const Parameter shift = shift_parameter();
  return {
      {"power",
       "output = real^2 + imaginary^2",
       {input, output_vector(), count, shift},
       two_pass_cost(),
       for_each_element<2, 2, 2, 1>,
       power_kernel},
      {"gain",
       "Multiplies each complex input by a real gain",
       {input, reads("gains", kOther, count_words, "`count` words"), output, count, shift},
       two_pass_cost(),
       for_each_element<2, 2, 3, 2>,
       gain_kernel},
      {"complex_multiply",
       "output = input * other, all complex",
       {input, reads("other", kOther, complex_words, "`count` complex values"), output, count,
        shift, integer("conjugate", kValue, 0, 1, 0, "1 takes the conjugate of `other`")},
       vector_cost<4>("vector_setup + vector_operation * 4 count"),
       for_each_element<4, 4, 4, 2>,
       complex_multiply_kernel},
  };
}

}  // namespace earsim::hear
