// Runs firmware on recordings with every check on, and merges what they find.
#pragma once

#include <string>
#include <vector>

#include "sim/check/golden/expected.hpp"
#include "sim/check/program_map.hpp"
#include "sim/check/verdicts.hpp"
#include "sim/check/watch/checker.hpp"
#include "sim/run/simulate.hpp"

namespace earsim::check {

struct CheckRequest {
  std::vector<std::string> audio;  ///< for open_audio(); each is run from reset
  std::vector<Expectation> expectations;
  SimulationOptions simulation;  ///< its jitter, controls and feedback
  bool measures_stages = true;   ///< against the floating-point reference, which takes time
  int jobs = 1;
};

struct CheckResult {
  std::vector<Outcome> outcomes;  ///< one for each recording
  Verdicts verdicts;
  Measurements measurements;
};

/// Each recording runs in a worker, and the result does not depend on how many there are. Throws
/// InputError for bad audio.
CheckResult check_firmware(const Design& design, const ProgramMap& map,
                           const CheckRequest& request);

}  // namespace earsim::check
