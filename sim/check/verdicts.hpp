// What a check concludes, of one recording or of several together.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/check/finding.hpp"

namespace earsim::check {

struct Comparison {
  std::string probe;
  std::string against;  ///< a path; empty for the model's bit-exact reference
  double tolerance = 0;
  std::uint64_t frames = 0;
  double worst = 0;  ///< the largest difference
};

/// Of a probe against the floating-point reference.
struct StageError {
  std::string probe;
  std::uint64_t frames = 0;
  double signal_energy = 0;
  double error_energy = 0;
  double worst = 0;

  /// The error's energy over the signal's. Nothing if either is 0.
  std::optional<double> decibels() const;
};

struct Verdicts {
  std::vector<Finding> findings;
  std::vector<Comparison> comparisons;
  std::vector<StageError> stage_errors;

  /// Those of another recording.
  void add(const Verdicts& more);
};

}  // namespace earsim::check
