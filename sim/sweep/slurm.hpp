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
  std::string folder;                  ///< gets a folder of batches and logs for each array
  std::vector<std::string> arguments;  ///< the sweep's own; a task adds --slurm-task
  std::size_t batch_size = 1;          ///< raised where the cluster's limits demand it
  std::function<void(const std::string&)> note;
};

/// Finishes those of the jobs that the cache can, and returns the others.
using JobSieve = std::function<Jobs(const Jobs&)>;

/// Gives each of `jobs` to `finished`, once. What is `still_to_do` of lost tasks is submitted
/// again, and counts as crashed after three rounds that finish nothing. Ctrl-C cancels the array.
void run_on_slurm(const SlurmSetup& setup, const Plan& plan, const Jobs& jobs,
                  const JobFinished& finished, const JobSieve& still_to_do);

/// The other end: runs the batch in `file`, unless it was made for another plan.
void run_slurm_task(const std::string& file, Plan& plan);

}  // namespace earsim
