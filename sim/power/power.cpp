#include "sim/power/power.hpp"

#include <algorithm>
#include <numeric>

#include "sim/power/tariff.hpp"
#include "sim/power/uncertainty.hpp"

namespace earsim {
namespace {

Watts with_range(const ByCoefficient& watts, const std::vector<ByCoefficient>& draws) {
  constexpr std::ptrdiff_t kTailDraws = kPowerDraws / 20;
  const double value = std::accumulate(watts.begin(), watts.end(), 0.0);
  std::vector<double> totals = drawn_totals(watts, draws);
  const auto ranked = [&](std::ptrdiff_t rank) {
    std::ranges::nth_element(totals, totals.begin() + rank);
    return totals[rank];
  };
  return {value, std::min(value, ranked(kTailDraws)),
          std::max(value, ranked(std::ssize(totals) - 1 - kTailDraws))};
}

void add_components(const Settings& settings, const Tariff& tariff, const Counters& counters,
                    Power& power) {
  std::array<ByCoefficient, kComponentNames.size()> watts{};
  std::array<Basis, kComponentNames.size()> weakest_basis{};
  for (const Charge& charge : tariff.all(counters)) {
    const auto component = static_cast<std::size_t>(charge.component);
    const auto coefficient = static_cast<std::size_t>(charge.coefficient);
    const double spent = tariff.joules(charge) / tariff.seconds(counters);
    watts[component][coefficient] += spent;
    power.by_coefficient[coefficient] += spent;
    weakest_basis[component] =
        std::max(weakest_basis[component], basis_in_effect(kCoefficients[coefficient], settings));
  }
  const std::vector<ByCoefficient> draws = coefficient_draws(settings);
  power.total = with_range(power.by_coefficient, draws);
  for (std::size_t index = 0; index < watts.size(); ++index) {
    power.components.push_back({std::string(kComponentNames[index]),
                                with_range(watts[index], draws), weakest_basis[index]});
  }
}

void add_kinds(const Settings& settings, Power& power) {
  for (std::size_t index = 0; index < kCoefficients.size(); ++index) {
    const CoefficientFacts& coefficient = kCoefficients[index];
    const double watts = power.by_coefficient[index];
    if (coefficient.kind == PowerKind::kDynamic) power.dynamic += watts;
    if (coefficient.kind == PowerKind::kStatic) power.leakage += watts;
    if (coefficient.kind == PowerKind::kAnalog) power.analog += watts;
    if (basis_in_effect(coefficient, settings) == Basis::kFitted) power.fitted += watts;
  }
}

}  // namespace

Power estimate_power(const Settings& settings, const Counters& counters) {
  const Tariff tariff(settings);
  const auto watts = [&](const Charges& charges) {
    return tariff.joules(charges) / tariff.seconds(counters);
  };
  Power power;
  add_components(settings, tariff, counters, power);
  add_kinds(settings, power);
  power.functions =
      watts(tariff.of(counters.cfx_total())) + watts(tariff.of(counters.hear_total()));
  power.idle = watts(tariff.idle(counters));
  power.fixed = watts(tariff.fixed(counters.system));
  power.asleep = tariff.watts({.system = counters.system});
  power.battery = battery_life(settings, power.total.value);
  return power;
}

std::vector<double> power_scenarios(const Settings& settings, const Power& power) {
  return drawn_totals(power.by_coefficient, coefficient_draws(settings));
}

}  // namespace earsim
