#include "sim/power/coefficients.hpp"

#include "sim/power/battery.hpp"

namespace earsim {
namespace {

constexpr double kMostJoules = 1e-6;
constexpr double kMostWatts = 1;
constexpr auto kPricing = Declaration::Effect::kPricing;

void declare_real(Settings& settings, std::string_view key, const char* unit, double min,
                  double max, std::string_view description, const char* zero_word = "") {
  settings.declare({.key = std::string(key),
                    .unit = unit,
                    .min = min,
                    .max = max,
                    .description = std::string(description),
                    .effect = kPricing,
                    .zero_word = zero_word});
}

void declare_operating_point(Settings& settings) {
  declare_real(settings, "supply", "V", 0.3, 3.3, "The supply of the logic and memories");
  declare_real(settings, "limit.clock", "Hz", 1e4, 1e10, "The fastest clock at 1 V");
  declare_real(settings, "limit.threshold", "V", 0, 0.9,
               "The supply at which the fastest clock would fall to nothing");
  declare_real(settings, "limit.lowest_supply", "V", 0.3, 3.3, "Below it, the RAM loses its data");
  declare_real(settings, "limit.highest_supply", "V", 0.3, 3.3, "Above it, the chip wears out");
  settings.declare({.key = "clock_gating",
                    .type = Declaration::Type::kBoolean,
                    .description = "Whether a core's clock stops while it sleeps",
                    .effect = kPricing});
}

void declare_energies(Settings& settings) {
  for (const auto& [key, kind, description] : kCoefficients) {
    const bool is_power = kind == PowerKind::kStatic;
    declare_real(settings, key, is_power ? "W" : "J", 0, is_power ? kMostWatts : kMostJoules,
                 description);
  }
  declare_real(settings, kRemainderScale, "", 0, 1000,
               "Multiplies the three parts of the remainder");
  declare_real(settings, "remainder.leakage_exponent", "", 1, 8,
               "Leakage follows the supply to this power");
  declare_real(settings, "remainder.ungated", "", 0, 1,
               "Without clock gating, the share of a busy cycle that a sleeping core spends");
  declare_real(settings, "ram.size_exponent", "", 0, 1,
               "The energy of an access follows the RAM's size to this power");
  declare_real(settings, "ram.second_port", "", 0, 10,
               "What a second port adds, as a share of an access");
  declare_real(settings, "ram.slow", "", 0, 1,
               "N wait states save N/(N+1) of this share of an access");
}

void declare_uncertainty(Settings& settings) {
  declare_real(settings, "uncertainty.assumed", "", 1, 10,
               "An assumed coefficient may be wrong by this factor, either way");
  declare_real(settings, "uncertainty.measurement", "", 0, 0.9,
               "The power that was fitted to may be wrong by this share, either way");
  for (const CoefficientFacts& coefficient : kCoefficients) {
    declare_real(settings, coefficient.explained_key(), "W", 0, kMostWatts,
                 "The part of the power that was fitted to which comes from " +
                     std::string(coefficient.key));
  }
}

void declare_battery(Settings& settings) {
  Declaration size{.key = "battery.size",
                   .type = Declaration::Type::kChoice,
                   .description = "The zinc-air cell whose life is given first",
                   .effect = kPricing};
  for (const ZincAirCell& cell : kZincAirCells) size.choices.emplace_back(cell.size);
  settings.declare(size);
  declare_real(settings, "battery.capacity", "Ah", 1e-6, 100, "A cell of this capacity instead",
               "by_size");
  declare_real(settings, "battery.voltage", "V", 0.5, 5, "The cell's mean voltage under load");
  constexpr const char* kLeftOut = "not_modelled";
  declare_real(settings, "load.microphones", "W", 1e-9, kMostWatts,
               "All microphones, for battery life", kLeftOut);
  declare_real(settings, "load.receiver", "W", 1e-9, kMostWatts,
               "The receiver's mean power, for battery life", kLeftOut);
  declare_real(settings, "load.regulator", "", 0.01, 1,
               "The efficiency of the regulator that feeds the chip, for battery life", kLeftOut);
}

}  // namespace

Basis basis_in_effect(const CoefficientFacts& coefficient, const Settings& settings) {
  const bool scaled_to_fit =
      coefficient.is_remainder() && settings.at(kRemainderScale).basis == Basis::kFitted;
  return scaled_to_fit ? Basis::kFitted : settings.at(coefficient.key).basis;
}

void declare_power_settings(Settings& settings) {
  declare_operating_point(settings);
  declare_energies(settings);
  declare_uncertainty(settings);
  declare_battery(settings);
}

}  // namespace earsim
