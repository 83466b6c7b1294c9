// Runs a firmware on the chip and records its marks word for word, to hold against its reference.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/run/design.hpp"

namespace earsim::test {

/// `settings` are as --set takes them.
DesignRequest request_for(const std::string& firmware, const std::vector<std::string>& settings);

struct FirmwareRun {
  std::map<std::string, std::vector<double>> probes;  ///< frame after frame
  std::vector<int> decisions;
  std::size_t frames_done = 0;
  std::size_t saturations = 0;  ///< on either core, overflows included
  std::size_t overruns = 0;
  std::map<std::string, double> cycles;  ///< by row of the profile, over the whole run
};

/// In a worker. Throws if the firmware faults.
FirmwareRun run_firmware(const Design& design, host::Samples samples);

/// Where the run first differs from the model's fixed-point reference; "" if nowhere.
std::string difference_from_reference(const FirmwareRun& run, const Design& design,
                                      host::Samples samples);

}  // namespace earsim::test
