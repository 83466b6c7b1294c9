// How much of its words' range each buffer used.
#pragma once

#include <optional>
#include <vector>

#include "sim/check/program_map.hpp"
#include "sim/check/watch/checker.hpp"

namespace earsim::check {

struct Range {
  const Symbol* symbol = nullptr;
  double peak = 0;        ///< the largest magnitude, in the symbol's format or else as an integer
  int headroom_bits = 0;  ///< how far every value could be shifted left
  /// Fraction bits that leave one bit of headroom. Nothing for a symbol with no format, or no value
  /// but 0.
  std::optional<int> suggested_fraction_bits;
};

std::vector<Range> ranges_of(const ProgramMap& map, const Measurements& measurements);

}  // namespace earsim::check
