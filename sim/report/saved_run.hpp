// What `diff` takes from the JSON of an earlier run.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace earsim {

template <typename Value>
using Named = std::vector<std::pair<std::string, Value>>;

struct SavedFunction {
  std::string core;
  std::string name;
  std::optional<double> cycles_per_frame;
  double cycles_per_second = 0;
  double watts = 0;
};

struct SavedRun {
  std::string path;
  Named<std::string> settings;  ///< what ran, on what, and then each setting
  std::vector<SavedFunction> functions;
  Named<double> component_watts;
  double watts = 0;
  double memory_words = 0;
  std::optional<double> frame_seconds;
  std::optional<double> latency_seconds;
  std::string failure;
};

/// Throws InputError for a file that `run --json` did not write.
SavedRun read_saved_run(const std::string& path);

}  // namespace earsim
