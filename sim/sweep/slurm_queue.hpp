// A sweep's job arrays, as Slurm's commands see them.
#pragma once

#include <array>
#include <csignal>
#include <functional>
#include <set>
#include <string>

namespace earsim {

/// Slurm knows the arrays by a name that comes from the sweep's folder. While this lives, a signal
/// to end the program waits until they are cancelled. Its functions throw InputError.
class SlurmQueue {
 public:
  using Note = std::function<void(const std::string&)>;

  /// Cancels what a killed sweep left running. The points that it finished are in the cache.
  SlurmQueue(const std::string& folder, Note note);
  SlurmQueue(const SlurmQueue&) = delete;
  SlurmQueue& operator=(const SlurmQueue&) = delete;
  ~SlurmQueue();

  /// In one array, by the cluster's configuration.
  static std::size_t most_tasks();
  /// False if the user may not have that many jobs in the queue. Each task counts as one.
  bool submit(const std::string& script, std::size_t tasks) const;
  /// Returns once Slurm has no task left, and calls `meanwhile` after each look.
  void wait(const std::function<void()>& meanwhile);
  void cancel() const;

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

  bool has_tasks(const std::string& listing);

  std::string name_;
  Note note_;
  std::set<std::string, std::less<>> reasons_passed_over_{"None", "Priority", "Resources"};
  std::array<void (*)(int), kSignals.size()> before_{};
};

}  // namespace earsim
