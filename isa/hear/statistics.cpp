// Functions that reduce a vector to one word.
#include <algorithm>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"

namespace earsim::hear {
namespace {

template <typename Total, typename Include>
Total fold_input(const Fields& fields, const Buffers& buffers, Total total, Include include) {
  const Word24* input = buffers.read[kInput];
  const int stride = fields[kStride];
  const int count = fields[kCount];
  for (int i = 0; i < count; ++i) total = include(total, input[i * stride]);
  return total;
}

/// Sums and words are widened to the format of a product, Q46, and all are stored from that.
std::int64_t widen(std::int64_t value) { return value << kFractionBits; }

int store_statistic(std::int64_t value, const Fields& fields, const Buffers& buffers) {
  int saturated = 0;
  *buffers.write[kOutput] = narrow_sum(value, product_bits(fields), saturated);
  return saturated;
}

std::int64_t wide_sum(const Fields& fields, const Buffers& buffers) {
  return widen(fold_input(fields, buffers, std::int64_t{0},
                          [](std::int64_t sum, Word24 value) { return sum + value; }));
}

std::int64_t squares_about(Word24 centre, const Fields& fields, const Buffers& buffers) {
  return fold_input(fields, buffers, std::int64_t{0}, [=](std::int64_t sum, Word24 value) {
    return sum + std::int64_t{value - centre} * (value - centre);
  });
}

EARSIM_KERNEL int sum_kernel(const Fields& fields, const Buffers& buffers) {
  return store_statistic(wide_sum(fields, buffers), fields, buffers);
}

EARSIM_KERNEL int mean_kernel(const Fields& fields, const Buffers& buffers) {
  return store_statistic(wide_sum(fields, buffers) / fields[kCount], fields, buffers);
}

EARSIM_KERNEL int energy_kernel(const Fields& fields, const Buffers& buffers) {
  return store_statistic(squares_about(0, fields, buffers), fields, buffers);
}

EARSIM_KERNEL int variance_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24 mean =
      saturate_word(round_shift(wide_sum(fields, buffers) / fields[kCount], kFractionBits));
  return store_statistic(squares_about(mean, fields, buffers) / fields[kCount], fields, buffers);
}

EARSIM_KERNEL int min_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24 least = fold_input(fields, buffers, kWordMax,
                                  [](Word24 left, Word24 right) { return std::min(left, right); });
  return store_statistic(widen(least), fields, buffers);
}

EARSIM_KERNEL int max_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24 most = fold_input(fields, buffers, kWordMin,
                                 [](Word24 left, Word24 right) { return std::max(left, right); });
  return store_statistic(widen(most), fields, buffers);
}

EARSIM_KERNEL int peak_kernel(const Fields& fields, const Buffers& buffers) {
  const Word24 peak = fold_input(fields, buffers, 0, [](Word24 most, Word24 value) {
    return std::max(most, std::abs(value));
  });
  return store_statistic(widen(peak), fields, buffers);
}

EARSIM_KERNEL int dot_kernel(const Fields& fields, const Buffers& buffers) {
  return store_statistic(
      sum_of_products(buffers.read[kInput], buffers.read[kOther], fields[kCount]), fields, buffers);
}

template <std::uint32_t Multiplies, std::uint32_t Adds, std::uint32_t Reads>
Events reduction_events(const Fields& fields) {
  return for_each_element<Multiplies, Adds, Reads, 0>(fields) + Events{0, 1, 0, 1};
}

/// Each pass ends with a division by the count, which takes the unit that finds roots.
template <int Passes, int Operations>
Cost averaging_cost(std::string_view formula) {
  return {formula, Basis::kAssumed, [](const Fields& fields, const Costs& costs) {
            return vector_cost<Operations>({}).cycles(fields, costs) + Passes * costs.root_element;
          }};
}

}  // namespace

std::vector<Function> statistics_functions() {
  const Parameter output = writes("output", kOutput, one_word, "one word");
  const std::vector<Parameter> parameters = {strided_input(), output, count_parameter(),
                                             stride_parameter(), shift_parameter()};
  return {
      {"sum", "The sum of the elements", parameters, one_pass_cost(), reduction_events<0, 1, 1>,
       sum_kernel, strided_conflict},
      {"mean", "The mean of the elements", parameters,
       averaging_cost<1, 1>("vector_setup + vector_operation * count + root_element"),
       reduction_events<0, 1, 1>, mean_kernel, strided_conflict},
      {"energy", "The sum of the squares of the elements", parameters, one_pass_cost(),
       reduction_events<1, 1, 1>, energy_kernel, strided_conflict},
      {"variance", "The mean square of the elements about their mean, which is rounded to a word",
       parameters,
       averaging_cost<2, 3>("vector_setup + vector_operation * 3 count + 2 root_element"),
       reduction_events<1, 3, 2>, variance_kernel, strided_conflict},
      {"min", "The smallest element", parameters, one_pass_cost(), reduction_events<0, 1, 1>,
       min_kernel, strided_conflict},
      {"max", "The largest element", parameters, one_pass_cost(), reduction_events<0, 1, 1>,
       max_kernel, strided_conflict},
      {"peak", "The largest absolute value of an element", parameters, two_pass_cost(),
       reduction_events<0, 2, 1>, peak_kernel, strided_conflict},
      {"dot",
       "The sum of input * other",
       {input_vector(), other_vector(), output, count_parameter(), shift_parameter()},
       one_pass_cost(),
       reduction_events<1, 1, 2>,
       dot_kernel},
  };
}

}  // namespace earsim::hear
