// What changed from one run to another, and whether it grew by more than is allowed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/config/settings.hpp"
#include "sim/report/json.hpp"
#include "sim/report/saved_run.hpp"

namespace earsim {

/// A figure in both runs. One that a run lacks is nothing there.
struct Change {
  std::optional<double> before;
  std::optional<double> after;

  double growth() const { return after.value_or(0) - before.value_or(0); }
};

struct ChangedSetting {
  std::string key;
  std::string before;  ///< "" if that run lacks it
  std::string after;
};

struct FunctionChange {
  std::string core;
  std::string name;
  Change cycles;
  Change watts;
};

struct Difference {
  std::string before_path;
  std::string after_path;
  std::vector<ChangedSetting> settings;
  /// Cycles and energy are for a frame if both runs have frames of one length, else for a second.
  std::optional<double> frame_seconds;
  std::vector<FunctionChange> functions;
  Named<Change> component_watts;
  Named<Change> totals;  ///< power, cycles, cfx, hear, memory and latency
  std::string before_failure;
  std::string after_failure;
};

Difference compare_runs(const SavedRun& before, const SavedRun& after);

/// `limit` is a total or a function, and a share ("2%") or an amount ("5uW"). Says by how much it
/// grew if that is more; otherwise gives "". Throws InputError.
std::string breach_of(const Difference& difference, const Assignment& limit);

std::string difference_text(const Difference& difference);
Json difference_json(const Difference& difference);

}  // namespace earsim
