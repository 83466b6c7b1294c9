// A matrix, full or banded, times a vector.
#include <algorithm>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"

namespace earsim::hear {
namespace {

int row_words(const Fields& fields) { return fields[kRows]; }
int matrix_terms(const Fields& fields) { return fields[kRows] * fields[kCount]; }
int band_words(const Fields& fields) { return 2 * fields[kRows]; }

EARSIM_KERNEL int matrix_kernel(const Fields& fields, const Buffers& buffers) {
  const int rows = fields[kRows];
  const int columns = fields[kCount];
  const int bits = product_bits(fields);
  int saturated = 0;
  for (int row = 0; row < rows; ++row) {
    const Word24* weights = buffers.read[kTable] + row * columns;
    const std::int64_t sum = sum_of_products(buffers.read[kInput], weights, columns);
    buffers.write[kOutput][row] = narrow_sum(sum, bits, saturated);
  }
  return saturated;
}

EARSIM_KERNEL int banded_kernel(const Fields& fields, const Buffers& buffers) {
  const int rows = fields[kRows];
  const int columns = fields[kCount];
  const int terms = fields[kLength];
  const int bits = product_bits(fields);
  const Word24* bands = buffers.read[kOther];
  int used = 0;
  int saturated = 0;
  for (int row = 0; row < rows; ++row) {
    // The bands are data, so they may be wrong; they must not lead outside the operands.
    const int first = std::clamp(bands[2 * row], 0, columns);
    const int width = std::clamp(bands[2 * row + 1], 0, std::min(columns - first, terms - used));
    const std::int64_t sum =
        sum_of_products(buffers.read[kInput] + first, buffers.read[kTable] + used, width);
    buffers.write[kOutput][row] = narrow_sum(sum, bits, saturated);
    used += width;
  }
  return saturated;
}

template <Extent Terms>
double product_cycles(const Fields& fields, const Costs& costs) {
  return costs.matrix_setup + costs.matrix_row * fields[kRows] +
         costs.matrix_term * turns(Terms(fields), costs);
}

template <Extent Terms, std::uint32_t ReadsForRow>
Events product_events(const Fields& fields) {
  return Events{1, 1, 2, 0} * Terms(fields) + Events{0, 1, ReadsForRow, 1} * fields[kRows];
}

}  // namespace

std::vector<Function> matrix_functions() {
  const Parameter input = reads("input", kInput, count_words, "`columns` words");
  const Parameter output = writes("output", kOutput, row_words, "`rows` words");
  const Parameter rows = integer("rows", kRows, 1, kMaxCount, {}, "of the matrix");
  const Parameter columns = integer("columns", kCount, 1, kMaxCount, {}, "of the matrix");
  return {
      {"matrix",
       "output = coefficients * input, a matrix times a vector",
       {input, reads("coefficients", kTable, matrix_terms, "`rows` * `columns` words, row by row"),
        output, rows, columns, shift_parameter()},
       {"matrix_setup + matrix_row * rows + matrix_term * rows * columns", Basis::kFitted,
        product_cycles<matrix_terms>},
       product_events<matrix_terms, 0>,
       matrix_kernel,
       [](const Fields& fields) {
         return matrix_terms(fields) > kMaxOperandWords ? "the matrix is larger than any shared RAM"
                                                        : nullptr;
       }},
      {"banded",
       "As `matrix`, where each row is one run of coefficients among zeros. A run that would pass "
       "`columns` or `terms` is cut short",
       {input, reads("bands", kOther, band_words, "for each row, its first column and its length"),
        reads("coefficients", kTable, length_words, "`terms` words: the runs, one after another"),
        output, rows, columns,
        integer("terms", kLength, 1, kMaxOperandWords, {}, "the sum of the runs' lengths"),
        shift_parameter()},
       {"matrix_setup + matrix_row * rows + matrix_term * terms", Basis::kAssumed,
        product_cycles<length_words>},
       product_events<length_words, 2>,
       banded_kernel},
  };
}

}  // namespace earsim::hear
