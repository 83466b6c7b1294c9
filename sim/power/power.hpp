// The power of a stretch of a run: where it goes, and how sure that is. All figures are in watts.
#pragma once

#include <string>
#include <vector>

#include "models/counters.hpp"
#include "sim/power/battery.hpp"
#include "sim/power/coefficients.hpp"

namespace earsim {

/// An estimate, and the range that holds 90% of the draws of the coefficients.
struct Watts {
  double value = 0;
  double low = 0;
  double high = 0;
};

struct PowerComponent {
  std::string name;
  Watts watts;  ///< 0 for a block that is off
  Basis basis = Basis::kAssumed;
};

/// Each of the groups below adds up to the total.
struct Power {
  Watts total;
  std::vector<PowerComponent> components;

  double functions = 0;  ///< the work of both cores
  double idle = 0;       ///< their clocks while they sleep
  double fixed = 0;

  double dynamic = 0;
  double leakage = 0;
  double analog = 0;

  ByCoefficient by_coefficient{};

  double asleep = 0;  ///< the whole chip with both cores asleep, and the audio still flowing
  double fitted = 0;  ///< the part of the total that rests on a fit
  Battery battery;

  /// Of the total; 0 on a chip that spends nothing.
  double share(double watts) const { return total.value > 0 ? watts / total.value : 0; }
};

/// The mean over the stretch that `counters` cover.
Power estimate_power(const Settings& settings, const Counters& counters);

/// The total under each of coefficient_draws(): for asking whether a ranking of designs survives.
std::vector<double> power_scenarios(const Settings& settings, const Power& power);

}  // namespace earsim
