// The voltage-frequency limit: which clocks a supply can carry.
#pragma once

#include "sim/config/settings.hpp"

namespace earsim {

/// The fastest clock at that supply, in Hz.
double highest_clock(const Settings& settings, double supply_volts);

/// The lowest supply that carries both cores' clocks, in volts, rounded up to a millivolt. It does
/// not depend on `supply`, and may lie above limit.highest_supply.
double lowest_supply(const Settings& settings);

/// Throws InputError for a clock and a supply at which the chip cannot work.
void check_operating_point(const Settings& settings);

}  // namespace earsim
