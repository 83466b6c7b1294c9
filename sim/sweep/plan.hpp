// A study as numbered jobs, which any process that has the same study can run: first one for each
// point, then one for each model to train.
#pragma once

#include <string>
#include <vector>

#include "sim/host/workers.hpp"
#include "sim/sweep/measurer.hpp"
#include "sim/sweep/models.hpp"
#include "sim/sweep/points.hpp"

namespace earsim {

using Jobs = std::vector<std::size_t>;

class Plan {
 public:
  /// Throws InputError for a study that is wrong as a whole, before it makes any folder.
  Plan(Study study, const std::string& folder, const std::string& cache_folder, Engine engine);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  const Study& study() const { return study_; }
  const Points& points() const { return points_; }
  const StudyModels& models() const { return models_; }
  /// Equal in two processes if their job numbers mean the same.
  std::string hash() const;

  /// The point as it is run: with its trained model, and the values that its searches found.
  DesignRequest request(std::size_t point, const std::vector<std::string>& found = {}) const;
  /// The same for points that differ only in what events cost.
  std::string simulation_group(std::size_t point) const;

  /// Runs jobs in workers on this machine. A point gives its row_line, a newline and its result;
  /// unless it `may_simulate`, one that is not wholly in the cache gives nothing.
  void run(const Jobs& jobs, int workers, bool may_simulate, const JobFinished& finished);

 private:
  void prepare(const Jobs& jobs);
  std::string run_job(std::size_t job, int workers);
  Measurement explore(std::size_t point, int workers);

  Study study_;
  Points points_;
  Cache cache_;
  StudyModels models_;
  Measurer measurer_;
};

}  // namespace earsim
