// Fits a Network by back-propagation of the cross-entropy, in small batches, with Adam's steps.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "firmware/host/network/network.hpp"

namespace earsim::host {

/// A target that teaches a logistic output nothing.
inline constexpr double kNoTarget = -1;

/// Its spans must outlive the fit.
struct Example {
  std::span<const double> inputs;
  std::span<const double> targets;  ///< a probability for each output
  double weight = 1;                ///< it is drawn in proportion to this
};

struct NetworkRecipe {
  Activation activation = Activation::kSigmoid;
  int hidden = 5;
  /// This many outputs, the first, exclude one another (softmax). The rest are logistic.
  int exclusive_outputs = 0;
  /// Half of this times the sum of the squared weights is added to the mean loss. Inputs are
  /// standardised at that point, and biases do not decay.
  double weight_decay = 0;
  int steps = 1000;
  int batch = 64;
  std::uint64_t seed = 1;
};

/// There must be at least one example.
Network fit_network(std::span<const Example> examples, const NetworkRecipe& recipe);

}  // namespace earsim::host
