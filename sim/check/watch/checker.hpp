// The observer that runs every check but the comparison of probes.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "models/fault.hpp"
#include "models/observer.hpp"
#include "sim/check/watch/log.hpp"
#include "sim/run/deadline.hpp"

namespace earsim::check {

/// Plain counts of a run, which those of other runs of the image can be merged with.
struct Measurements {
  std::vector<std::uint64_t> executions;  ///< by program address
  /// By program address: how often a conditional jump or break was taken.
  std::vector<std::uint64_t> taken;
  std::vector<std::uint64_t> steps;  ///< by word of shared RAM: runs of the step that starts there
  std::vector<std::uint32_t> widest_values;  ///< by BufferId; see span_of()
};

class Checker : public Observer {
 public:
  /// Complete once the run has finished.
  virtual Measurements measurements() const = 0;
  /// Where a fault happened or, if the source has no line there, the code that led to it.
  virtual Code culprit(const Fault& fault) const = 0;
};

/// `clock` is null for firmware without frames. Findings go to `log`.
std::unique_ptr<Checker> make_checker(const ProgramMap& map, const FrameClock* clock, Log& log);

}  // namespace earsim::check
