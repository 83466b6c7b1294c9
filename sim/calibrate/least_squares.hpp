// Non-negative least squares for a few unknowns, with what the data says about each.
#pragma once

#include <optional>
#include <vector>

namespace earsim {

struct FittedUnknown {
  double value = 0;
  /// One standard error; nothing if the equations are too few to show how noisy they are.
  std::optional<double> error;
  /// If not, the data leaves it free by half its size or more, and it is kept near its prior.
  bool determined = true;
};

/// The x >= 0 that brings each row's sum of row[j] * x[j] nearest to its target. Rows and unknowns
/// should be scaled to about 1. The time doubles with each unknown; there should be 12 at most.
std::vector<FittedUnknown> fit_non_negative(const std::vector<std::vector<double>>& rows,
                                            const std::vector<double>& targets,
                                            const std::vector<double>& priors);

}  // namespace earsim
