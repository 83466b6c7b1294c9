#include "sim/power/operating_point.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/config/quantity.hpp"

namespace earsim {
namespace {

const Setting& faster_clock(const Settings& settings) {
  const Setting& cfx = settings.at("clock");
  const Setting& hear = settings.at("hear.clock");
  return settings.number("hear.present") != 0 && hear.value > cfx.value ? hear : cfx;
}

std::string volts_text(double volts) { return fmt::format("{:g} V", volts); }

}  // namespace

double highest_clock(const Settings& settings, double supply_volts) {
  const double threshold = settings.number("limit.threshold");
  const double drive = std::max(supply_volts - threshold, 0.0) / (1 - threshold);
  return settings.number("limit.clock") * drive * drive / supply_volts;
}

double lowest_supply(const Settings& settings) {
  // highest_clock() solved for the supply V: (V - threshold)^2 = k V.
  const double threshold = settings.number("limit.threshold");
  const double k =
      faster_clock(settings).value / settings.number("limit.clock") * std::pow(1 - threshold, 2);
  const double volts = threshold + k / 2 + std::sqrt(k * threshold + k * k / 4);
  constexpr double kRounding = 1e-6;  // so that exactly 1 V is not taken for a little more
  return std::max(std::ceil(volts * 1000 - kRounding) / 1000,
                  settings.number("limit.lowest_supply"));
}

void check_operating_point(const Settings& settings) {
  const Setting& supply = settings.at("supply");
  const double least = settings.number("limit.lowest_supply");
  const double most = settings.number("limit.highest_supply");
  if (supply.value < least || supply.value > most) {
    throw InputError(supply.origin,
                     fmt::format("the chip cannot work at a supply of {}; give {} to {}",
                                 volts_text(supply.value), volts_text(least), volts_text(most)));
  }
  const double needed = lowest_supply(settings);
  if (supply.value >= needed) return;
  const Setting& clock = faster_clock(settings);
  throw InputError(
      (supply.layer > clock.layer ? supply : clock).origin,
      fmt::format("{}={} is beyond the voltage-frequency limit of {} at {}; lower it{}",
                  clock.declaration.key, clock.text(),
                  format_quantity(highest_clock(settings, supply.value), "Hz", 3),
                  volts_text(supply.value),
                  needed <= most ? ", or raise 'supply' to " + volts_text(needed)
                                 : ", as no allowed supply carries it"));
}

}  // namespace earsim
