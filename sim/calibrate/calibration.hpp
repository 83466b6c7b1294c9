// Fits coefficients of the power model to measurements.
#pragma once

#include <string>
#include <vector>

#include "sim/calibrate/least_squares.hpp"
#include "sim/calibrate/measurements.hpp"
#include "sim/power/coefficients.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

struct FittedCoefficient {
  Setting before;
  FittedUnknown after;    ///< in the setting's unit
  bool exercised = true;  ///< some run spends it; if none does, it stays as it was
};

struct FittedRun {
  std::string name;
  double measured_watts = 0;
  double watts_before = 0;
  double watts_after = 0;

  /// The model's excess, as a share of the measurement.
  double residual() const { return watts_after / measured_watts - 1; }
};

struct Calibration {
  std::vector<FittedCoefficient> coefficients;
  std::vector<FittedRun> runs;
  ByCoefficient explained_watts{};  ///< after the fit; the mean over the runs

  double rms_residual() const;
};

/// Simulates each run once, in workers. Throws InputError, also if a run's firmware fails.
Calibration calibrate(const MeasurementFile& measurements, Engine engine, int jobs);

/// A platform file that extends `parent`, which is a built-in name or a path from its folder.
std::string platform_text(const Calibration& calibration, const std::string& parent);

}  // namespace earsim
