// Other sets of coefficients that would be as believable as the platform's own.
#pragma once

#include <vector>

#include "sim/power/coefficients.hpp"

namespace earsim {

inline constexpr std::size_t kPowerDraws = 200;

/// kPowerDraws factors on each coefficient. They depend on the power settings alone, so designs
/// that share those are compared under the same draws. In each draw the assumed coefficients move
/// freely, and the fitted ones make up the difference, so that the draw too explains the
/// measurement to which the platform was fitted.
std::vector<ByCoefficient> coefficient_draws(const Settings& settings);

/// The watts of each coefficient, under each draw.
std::vector<double> drawn_totals(const ByCoefficient& watts,
                                 const std::vector<ByCoefficient>& draws);

}  // namespace earsim
