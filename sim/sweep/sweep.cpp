#include "sim/sweep/sweep.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "sim/host/terminal.hpp"

namespace earsim {
namespace {

class Sweep {
 public:
  Sweep(Plan& plan, const Execution& execution)
      : plan_(plan), execution_(execution), findings_(plan.points().size(), execution.folder) {}

  Findings run() && {
    const std::map<std::size_t, JobOutcome> failed_models = train_models();
    // One point of each group simulates. The others then find its counts in the cache.
    Jobs leaders;
    Jobs followers;
    std::set<std::string> groups;
    for (std::size_t point = 0; point < plan_.points().size(); ++point) {
      const std::optional<std::size_t> model = plan_.models().model_of(point);
      if (model && failed_models.contains(*model)) {
        record(point, failed_models.at(*model));
      } else {
        (groups.insert(plan_.simulation_group(point)).second ? leaders : followers)
            .push_back(point);
      }
    }
    run_points(leaders);
    run_points(followers);
    findings_.judge(plan_.study());
    return std::move(findings_);
  }

 private:
  std::map<std::size_t, JobOutcome> train_models() {
    const std::size_t first = plan_.points().size();
    const JobSieve untrained = [&](Jobs some) {
      std::erase_if(some, [&](std::size_t job) { return plan_.models().restore(job - first); });
      return some;
    };
    Jobs all(plan_.models().size());
    std::ranges::iota(all, first);
    const Jobs jobs = untrained(all);
    std::map<std::size_t, JobOutcome> failed;
    ProgressBar progress("training");
    std::size_t done = 0;
    const JobFinished finished = [&](std::size_t job, JobOutcome outcome) {
      if (outcome.kind != JobOutcome::Kind::kDone) failed[job - first] = std::move(outcome);
      progress.update(++done, jobs.size());
    };
    if (execution_.slurm) {
      SlurmSetup setup = *execution_.slurm;
      setup.batch_size = 1;
      run_on_slurm(setup, plan_, jobs, finished, untrained);
    } else {
      plan_.run(jobs, execution_.workers, true, finished);
    }
    return failed;
  }

  void run_points(const Jobs& points) {
    const JobFinished finished = std::bind_front(&Sweep::take_outcome, this);
    if (!execution_.slurm) return plan_.run(points, execution_.workers, true, finished);
    // A task that runs out of time leaves the points that it finished in the cache.
    const JobSieve not_in_cache = std::bind_front(&Sweep::price_from_cache, this);
    run_on_slurm(*execution_.slurm, plan_, not_in_cache(points), finished, not_in_cache);
  }

  /// Returns the points that need a simulation.
  Jobs price_from_cache(const Jobs& points) {
    Jobs rest;
    plan_.run(points, execution_.workers, false, [&](std::size_t point, const JobOutcome& outcome) {
      if (outcome.bytes.empty()) return rest.push_back(point);
      take_outcome(point, outcome);
    });
    std::ranges::sort(rest);
    return rest;
  }

  void take_outcome(std::size_t point, const JobOutcome& outcome) {
    // A point's own faults are in its row. This is one of the sweep's, such as a full disk.
    if (outcome.kind == JobOutcome::Kind::kBadInput) outcome.value();
    record(point, outcome);
  }

  void record(std::size_t point, const JobOutcome& outcome) {
    findings_.record(point, outcome);
    progress_.update(++points_done_, plan_.points().size());
  }

  Plan& plan_;
  const Execution& execution_;
  Findings findings_;
  ProgressBar progress_{"sweeping"};
  std::size_t points_done_ = 0;
};

}  // namespace

Findings run_sweep(Plan& plan, const Execution& execution) { return Sweep(plan, execution).run(); }

}  // namespace earsim
