#include "sim/power/power.hpp"

#include <algorithm>
#include <cmath>

namespace earsim {

void declare_power_settings(Settings& settings) {
  const auto declare = [&](const char* key, const char* unit, double min, double max,
                           const char* description) {
    settings.declare({key,
                      Declaration::Type::kReal,
                      unit,
                      min,
                      max,
                      description,
                      {},
                      Declaration::Effect::kPricing});
  };
  constexpr double kMostJoules = 1e-6;
  declare("supply", "V", 0.3, 3.3, "The supply of the logic and memories");
  declare("energy.multiply", "J", 0, kMostJoules, "A 24 x 24 bit product, at 1 V");
  declare("energy.add", "J", 0, kMostJoules, "An addition, shift or address update, at 1 V");
  declare("energy.data_access", "J", 0, kMostJoules, "A data word read or written, at 1 V");
  declare("energy.fetch", "J", 0, kMostJoules, "A program word, at 1 V");
  declare("energy.remainder", "J", 0, kMostJoules,
          "Clock tree, leakage and analog blocks, for each cycle at 1 V");
}

Power estimate_power(const Settings& settings, const Counters& counters) {
  struct Events {
    std::uint64_t count;
    const char* energy_key;
  };
  const double seconds =
      static_cast<double>(std::max<Cycles>(counters.system.cycles, 1)) / settings.number("clock");
  const double milliwatts_per_joule = 1e3 * std::pow(settings.number("supply"), 2) / seconds;
  Power power;
  const auto add = [&](const char* name, std::initializer_list<Events> all) {
    PowerComponent component{name, 0, Basis::kPublished};
    for (const auto& [count, key] : all) {
      const Setting& energy = settings.at(key);
      component.milliwatts += static_cast<double>(count) * energy.value * milliwatts_per_joule;
      component.basis = std::max(component.basis, energy.basis);  // the weakest
    }
    power.total_milliwatts += component.milliwatts;
    power.components.push_back(component);
  };
  const CfxCounts cfx = counters.cfx_total();
  const HearCounts hear = counters.hear_total();
  add("CFX", {{cfx.multiplies, "energy.multiply"},
              {cfx.alu_operations + cfx.address_updates, "energy.add"}});
  add("HEAR", {{hear.multiplies, "energy.multiply"}, {hear.adds, "energy.add"}});
  add("program memory", {{cfx.instructions + cfx.program_accesses, "energy.fetch"}});
  add("X and Y memory", {{cfx.x_accesses + cfx.y_accesses, "energy.data_access"}});
  add("shared memory", {{cfx.shared_accesses + hear.shared_accesses + counters.system.fifo_words,
                         "energy.data_access"}});
  add("clock, leakage and analog", {{counters.system.cycles, "energy.remainder"}});
  return power;
}

}  // namespace earsim
