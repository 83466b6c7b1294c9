#include "sim/power/uncertainty.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "firmware/host/training/random.hpp"

namespace earsim {
namespace {

struct Belief {
  double log_spread = 0;  ///< 0 for a value that is not assumed
  bool fitted = false;
  double explained_watts = 0;
};
using Beliefs = std::array<Belief, kCoefficients.size()>;

Beliefs beliefs_of(const Settings& settings) {
  Beliefs beliefs;
  std::ranges::transform(kCoefficients, beliefs.begin(), [&](const CoefficientFacts& coefficient) {
    const bool assumed = settings.at(coefficient.key).basis == Basis::kAssumed;
    return Belief{assumed ? std::log(settings.number("uncertainty.assumed")) : 0,
                  basis_in_effect(coefficient, settings) == Basis::kFitted,
                  settings.number(coefficient.explained_key())};
  });
  return beliefs;
}

/// What the fitted coefficients must be multiplied by, for a measurement that is `truth` times
/// what was reported.
double refit(const Beliefs& beliefs, const ByCoefficient& factors, double truth) {
  double unexplained = 0;
  double fitted = 0;
  for (std::size_t index = 0; index < beliefs.size(); ++index) {
    const Belief& belief = beliefs[index];
    unexplained += belief.explained_watts * (truth - (belief.fitted ? 0 : factors[index]));
    if (belief.fitted) fitted += belief.explained_watts * factors[index];
  }
  return fitted > 0 ? std::max(unexplained, 0.0) / fitted : truth;
}

}  // namespace

std::vector<ByCoefficient> coefficient_draws(const Settings& settings) {
  const Beliefs beliefs = beliefs_of(settings);
  const double meter_error = settings.number("uncertainty.measurement");
  host::Random random(1);
  std::vector<ByCoefficient> draws(kPowerDraws);
  for (ByCoefficient& factors : draws) {
    for (std::size_t index = 0; index < factors.size(); ++index) {
      factors[index] = std::exp(random.uniform(-1, 1) * beliefs[index].log_spread);
    }
    const double scale = refit(beliefs, factors, 1 + random.uniform(-1, 1) * meter_error);
    for (std::size_t index = 0; index < factors.size(); ++index) {
      if (beliefs[index].fitted) factors[index] *= scale;
    }
  }
  return draws;
}

std::vector<double> drawn_totals(const ByCoefficient& watts,
                                 const std::vector<ByCoefficient>& draws) {
  std::vector<double> totals(draws.size());
  std::ranges::transform(draws, totals.begin(), [&](const ByCoefficient& factors) {
    return std::inner_product(watts.begin(), watts.end(), factors.begin(), 0.0);
  });
  return totals;
}

}  // namespace earsim
