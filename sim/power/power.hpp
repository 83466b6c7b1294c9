// Power from event counters: events times energy, scaled by the square of the supply.
#pragma once

#include <string>
#include <vector>

#include "models/counters.hpp"
#include "sim/config/settings.hpp"

namespace earsim {

struct PowerComponent {
  std::string name;
  double milliwatts = 0;
  Basis basis = Basis::kAssumed;
};

struct Power {
  double total_milliwatts = 0;
  std::vector<PowerComponent> components;
};

/// The supply and the energies. They change what a run costs, and nothing that it does.
void declare_power_settings(Settings& settings);

/// The mean over the stretch that `counters` cover.
Power estimate_power(const Settings& settings, const Counters& counters);

}  // namespace earsim
