// Carries out a plan, on this machine or on a Slurm cluster.
#pragma once

#include <optional>
#include <string>

#include "sim/sweep/findings.hpp"
#include "sim/sweep/plan.hpp"
#include "sim/sweep/slurm.hpp"

namespace earsim {

struct Execution {
  std::string folder;
  int workers = 1;
  /// With this, the local workers only price what is already in the cache.
  std::optional<SlurmSetup> slurm;
};

Findings run_sweep(Plan& plan, const Execution& execution);

}  // namespace earsim
