// A user's own expected values for a probe, from CSV or an HTK feature file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace earsim::check {

struct Expectation {
  std::string probe;
  std::string path;
  double tolerance = 0;               ///< in the probe's units
  std::vector<std::uint64_t> frames;  ///< rising; one for each row
  std::vector<double> values;         ///< a row holds all of the probe's words; NaN is "any"
};

/// Fills in `frames` and `values` from `path`. `columns` names the probe's words. A text file is
/// CSV, and any other HTK's. Throws InputError.
void read_expected_values(Expectation& expectation, const std::vector<std::string>& columns);

}  // namespace earsim::check
