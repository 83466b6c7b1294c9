// Runs a sweep's jobs as Slurm job arrays. Each array task is the same command again, with
// --slurm-task: it builds the same plan, runs one batch of the jobs with run_jobs, and leaves their
// outcomes in the output folder, which the nodes must share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/host/workers.hpp"
#include "sim/sweep/plan.hpp"

namespace earsim {

struct SlurmSetup {
  std::string folder;                ///< for batches, outcomes and logs; it belongs to one sweep
  std::vector<std::string> command;  ///< the sweep's own; a task adds "--slurm-task FILE"
  std::size_t batch_size = 1;        ///< raised where MaxArraySize demands it
  std::function<void(const std::string&)> note;
};

/// Gives each of `jobs` to `finished`, once. Lost tasks are submitted again, and what is lost three
/// times running counts as crashed. Ctrl-C cancels the array.
void run_on_slurm(const SlurmSetup& setup, const Plan& plan, const std::vector<std::size_t>& jobs,
                  const JobFinished& finished);

/// The other end: runs the batch in `file`, unless it was made for another plan.
void run_slurm_task(const std::string& file, Plan& plan);

}  // namespace earsim
