// The vocabulary of the function table. To add a function, add a kernel, a row and a test.
// A function's code, which images store, is its place in functions(), so a new row goes last.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "isa/hear/function.hpp"

namespace earsim::hear {

std::vector<Function> vector_functions();
std::vector<Function> complex_functions();
std::vector<Function> nonlinear_functions();
std::vector<Function> matrix_functions();
std::vector<Function> statistics_functions();
std::vector<Function> transform_functions();
std::vector<Function> filter_functions();

/// The most elements in a vector. It keeps every sum of products within 60 bits.
inline constexpr int kMaxCount = 4096;

using Extent = int (*)(const Fields&);
inline int one_word(const Fields&) { return 1; }
inline int count_words(const Fields& fields) { return fields[kCount]; }
inline int complex_words(const Fields& fields) { return 2 * fields[kCount]; }
inline int length_words(const Fields& fields) { return fields[kLength]; }
inline int strided_words(const Fields& fields) {
  return (fields[kCount] - 1) * fields[kStride] + 1;
}

Parameter reads(std::string_view name, Field field, Extent words, std::string_view description);
Parameter writes(std::string_view name, Field field, Extent words, std::string_view description);
/// The operand `state`, which is read and written.
Parameter keeps(Extent words, std::string_view description);
/// The same operand, but one that a step may leave out.
Parameter omissible(Parameter operand);
Parameter integer(std::string_view name, Field field, int least, int most,
                  std::optional<int> fallback, std::string_view description);
Parameter constant(std::string_view name, Field field, std::optional<int> fallback,
                   std::string_view description);

// Parameters that many functions share.
Parameter input_vector();
Parameter other_vector();
Parameter complex_input();
Parameter output_vector();
Parameter count_parameter();
Parameter stride_parameter();
Parameter shift_parameter();
Parameter headroom_parameter();
Parameter input_exponent_parameter(std::string_view name);
Parameter exponent_scale_parameter();

/// An input of `count` elements, `stride` words apart, and the check that it is not too long.
Parameter strided_input();
const char* strided_conflict(const Fields& fields);
/// input, other, output, count, shift and other_step.
std::vector<Parameter> binary_parameters();

std::vector<Function> join(std::initializer_list<std::vector<Function>> groups);

/// How many turns the lanes take over that many units of work.
inline int turns(int units, const Costs& costs) { return (units + costs.lanes - 1) / costs.lanes; }

/// The cost of a function that takes `Operations` multiplies, or adds, for each element.
template <int Operations>
Cost vector_cost(std::string_view formula) {
  return {formula, Basis::kAssumed, [](const Fields& fields, const Costs& costs) {
            return costs.vector_setup +
                   costs.vector_operation * Operations * turns(fields[kCount], costs);
          }};
}

inline Cost one_pass_cost() { return vector_cost<1>("vector_setup + vector_operation * count"); }
inline Cost two_pass_cost() { return vector_cost<2>("vector_setup + vector_operation * 2 count"); }

template <std::uint32_t Multiplies, std::uint32_t Adds, std::uint32_t Reads, std::uint32_t Writes>
Events for_each_element(const Fields& fields) {
  return Events{Multiplies, Adds, Reads, Writes} * fields[kCount];
}

}  // namespace earsim::hear
