#include "sim/sweep/plan.hpp"

#include <algorithm>
#include <map>

#include "sim/config/chip_settings.hpp"
#include "sim/sweep/search.hpp"

namespace earsim {
namespace {

/// The parent prepares one image at a time while no worker runs, so only so many pay.
constexpr std::size_t kMostPreparedImages = 32;

/// A hash of the request's files, and of those of its settings that `matters` picks.
template <typename Filter>
std::string request_hash(const DesignRequest& request, const Filter& matters) {
  CacheKey key("request");
  key.add(request.firmware).add(request.platform).add(request.model).add(request.htk_config);
  for (const Assignment& setting : request.settings) {
    if (matters(setting.key)) key.add(setting.key).add(setting.value);
  }
  return key.hash();
}

/// The chip's settings as the request gives them, without loading a model or checking limits.
double chip_value(const DesignRequest& request, const std::string& key) {
  Settings settings = chip_settings();
  load_platform(request.platform, settings);
  for (const Assignment& setting : request.settings) {
    if (settings.find(setting.key) != nullptr) settings.set(setting, Layer::kUser);
  }
  return settings.number(key);
}

Study completed(Study study) {
  complete_study(study);
  return study;
}

}  // namespace

Plan::Plan(Study study, const std::string& folder, const std::string& cache_folder, Engine engine)
    : study_(completed(std::move(study))),
      points_(study_),
      cache_(cache_folder),
      models_(study_, points_, cache_, folder + "/models"),
      measurer_(study_, cache_, engine) {}

std::string Plan::hash() const {
  CacheKey key("plan");
  key.add(study_.audio).add(study_.corpus);
  for (const Search& search : study_.lowest) key.add(search.key);
  for (const Constraint& constraint : study_.constraints) key.add(constraint.text());
  for (std::size_t point = 0; point < points_.size(); ++point) {
    key.add(request_hash(request(point), [](const std::string&) { return true; }));
  }
  return key.hash();
}

DesignRequest Plan::request(std::size_t point, const std::vector<std::string>& found) const {
  DesignRequest request = points_.request(point);
  models_.apply(point, request);
  for (std::size_t i = 0; i < found.size(); ++i) {
    assign(request, {study_.lowest[i].key, found[i], study_.lowest[i].place});
  }
  return request;
}

std::string Plan::simulation_group(std::size_t point) const {
  return request_hash(request(point), [&](const std::string& key) {
    return points_.declaration(key).effect != Declaration::Effect::kPricing;
  });
}

/// Does once what several of these jobs would each do.
void Plan::prepare(const Jobs& jobs) {
  // A guess at which points share an image. A wrong one costs time, never a wrong result.
  const auto shapes_image = [](const std::string& key) {
    return key.starts_with(kFirmwarePrefix) || key.starts_with("memory.");
  };
  std::map<std::string, int> uses;
  std::size_t prepared = 0;
  for (const std::size_t job : jobs) {
    if (job >= points_.size() || prepared == kMostPreparedImages) break;
    const DesignRequest wanted = request(job);
    if (++uses[request_hash(wanted, shapes_image)] != 3 && prepared > 0) continue;
    measurer_.prepare(wanted);
    ++prepared;
  }
}

Measurement Plan::explore(std::size_t point, int workers) {
  DesignRequest wanted = request(point);
  int simulated = 0;
  const auto measure = [&](bool is_last) {
    Measurement measurement = measurer_.measure(wanted, {workers, is_last});
    measurement.row.simulated = simulated += measurement.row.simulated;
    return measurement;
  };
  const auto set = [&](const Search& search, double value) {
    std::string word = setting_word(points_.declaration(search.key), value);
    assign(wanted, {search.key, word, search.place});
    return word;
  };

  // A supply that is yet to be searched must not hold back the clock.
  for (const Search& search : study_.lowest) {
    if (search.key == "supply") set(search, chip_value(wanted, "limit.highest_supply"));
  }
  std::vector<std::string> found;
  for (const Search& search : study_.lowest) {
    const auto status_at = [&](double value) {
      set(search, value);
      return status_in_search(measure(false).row, study_.constraints);
    };
    found.push_back(set(search, lowest_passing(points_.declaration(search.key),
                                               chip_value(wanted, search.key), status_at)));
  }
  Measurement measurement = measure(true);
  measurement.row.found = std::move(found);
  return measurement;
}

std::string Plan::run_job(std::size_t job, int workers) {
  if (job >= points_.size()) {
    if (!models_.restore(job - points_.size())) models_.train(job - points_.size(), workers);
    return {};
  }
  try {
    const Measurement measurement = explore(job, workers);
    return row_line(measurement.row) + '\n' + measurement.result;
  } catch (const NotInCache&) {
    return {};
  }
}

void Plan::run(const Jobs& jobs, int workers, bool may_simulate, const JobFinished& finished) {
  if (jobs.empty()) return;
  prepare(jobs);
  // With few jobs, each spreads its clips or its training over the processors left idle.
  const int share = std::max(1, workers / static_cast<int>(jobs.size()));
  run_jobs(
      jobs.size(), workers,
      [&](std::size_t i) { return run_job(jobs[i], may_simulate ? share : 0); },
      [&](std::size_t i, JobOutcome outcome) { finished(jobs[i], std::move(outcome)); });
}

}  // namespace earsim
