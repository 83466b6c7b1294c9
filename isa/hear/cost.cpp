#include "isa/hear/cost.hpp"

namespace earsim::hear {

std::span<const Coefficient> coefficients() {
  constexpr Basis kFitted = Basis::kFitted;
  static constexpr Coefficient kAll[] = {
      {"window_setup", "Cycles to start a window", kFitted, &Costs::window_setup},
      {"window_element", "Cycles for each windowed sample", kFitted, &Costs::window_element},
      {"fft_setup", "Cycles to start a transform", kFitted, &Costs::fft_setup},
      {"fft_butterfly", "Cycles for each radix-2 butterfly", kFitted, &Costs::fft_butterfly},
      {"fft_split", "Cycles for each bin that a real transform separates or merges", kFitted,
       &Costs::fft_split},
      {"root_setup", "Cycles to start a magnitude, square root or division", kFitted,
       &Costs::root_setup},
      {"root_element", "Cycles for each magnitude, square root or quotient", kFitted,
       &Costs::root_element},
      {"lookup_setup", "Cycles to start a logarithm or exponential", kFitted, &Costs::lookup_setup},
      {"lookup_element", "Cycles for each logarithm or exponential", kFitted,
       &Costs::lookup_element},
      {"matrix_setup", "Cycles to start a matrix product", kFitted, &Costs::matrix_setup},
      {"matrix_row", "Cycles to start and store each row of a matrix product", kFitted,
       &Costs::matrix_row},
      {"matrix_term", "Cycles for each term of a matrix product", kFitted, &Costs::matrix_term},
      {"vector_setup", "Cycles to start a vector operation, statistic or filter", Basis::kAssumed,
       &Costs::vector_setup},
      {"vector_operation", "Cycles for each multiply, add or move of those functions",
       Basis::kAssumed, &Costs::vector_operation},
  };
  return kAll;
}

}  // namespace earsim::hear
