// What a HEAR function costs: the coefficients that a platform sets, and the events it counts.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "isa/fixed/word.hpp"

namespace earsim::hear {

/// Cycles of HEAR's clock. They need not be whole; a step's total is rounded up.
struct Costs {
  int lanes = 1;  ///< elements, butterflies or terms in work at once; set-up does not shrink
  double window_setup = 0;
  double window_element = 0;
  double fft_setup = 0;
  double fft_butterfly = 0;
  double fft_split = 0;
  double root_setup = 0;
  double root_element = 0;
  double lookup_setup = 0;
  double lookup_element = 0;
  double matrix_setup = 0;
  double matrix_row = 0;
  double matrix_term = 0;
  double vector_setup = 0;
  double vector_operation = 0;
};

enum class Basis : std::uint8_t { kFitted, kAssumed };

constexpr std::string_view basis_name(Basis basis) {
  return basis == Basis::kFitted ? "fitted" : "assumed";
}

struct Coefficient {
  std::string_view key;
  std::string_view description;
  Basis basis;
  double Costs::* member;
};

/// Every member of Costs but `lanes`.
std::span<const Coefficient> coefficients();

/// What one step spends energy on. Reads and writes are of data words, not of the step itself.
struct Events {
  std::uint32_t multiplies = 0;
  std::uint32_t adds = 0;
  std::uint32_t reads = 0;
  std::uint32_t writes = 0;
};

constexpr Events operator+(const Events& left, const Events& right) {
  return {left.multiplies + right.multiplies, left.adds + right.adds, left.reads + right.reads,
          left.writes + right.writes};
}

constexpr Events operator*(const Events& each, int times) {
  const auto count = static_cast<std::uint32_t>(times);
  return {each.multiplies * count, each.adds * count, each.reads * count, each.writes * count};
}

}  // namespace earsim::hear
