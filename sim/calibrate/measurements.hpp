// A file of runs and the power that was measured in each. docs/power.md describes it.
#pragma once

#include <string>
#include <vector>

#include "sim/run/design.hpp"

namespace earsim {

struct MeasuredRun {
  std::string name;
  Place place;
  DesignRequest request;  ///< without its platform
  std::string audio;
  double watts = 0;
};

struct KeyToFit {
  std::string key;
  Place place;
};

struct MeasurementFile {
  std::string platform = kDefaultPlatform;
  std::vector<KeyToFit> fit;
  std::vector<MeasuredRun> runs;
  Place platform_place;
};

/// Paths in the file are taken from its folder. Throws InputError.
MeasurementFile read_measurements(const std::string& path);

}  // namespace earsim
