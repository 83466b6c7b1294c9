// The one worker mechanism. SystemC elaborates once in a process, so each simulation gets a
// process of its own, forked from a parent that has not elaborated. A job sees all that the parent
// prepared (decoded audio, assembled images) at no cost, and hands back bytes. Workers die with
// their parent, however it ends.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace earsim {

struct JobOutcome {
  enum class Kind : std::uint8_t {
    kDone,      ///< `bytes` is what the job returned
    kBadInput,  ///< the job threw InputError, and `bytes` is its message
    kCrashed,   ///< a signal, an exit or any other exception, which `bytes` describes
  };
  Kind kind = Kind::kCrashed;
  std::string bytes;

  /// The job's bytes. Throws the job's InputError again, or std::runtime_error for a crash.
  const std::string& value() const;
};

/// Runs in the worker, and gets the job's index.
using Job = std::function<std::string(std::size_t)>;
/// Runs in the parent, in the order in which jobs end. If it throws, the workers are killed.
using JobFinished = std::function<void(std::size_t, JobOutcome)>;

/// Runs a job in this process, and gives what it returns or throws as an outcome.
JobOutcome attempt(const Job& job, std::size_t index);

/// The processors that this process may use: the default of --jobs.
int default_worker_count();

/// Runs jobs 0 to count - 1, at most `workers` at a time.
void run_jobs(std::size_t count, int workers, const Job& job, const JobFinished& finished);
/// The same, with the outcomes in the order of the jobs.
std::vector<JobOutcome> run_jobs(std::size_t count, int workers, const Job& job);
/// The same, under a ProgressBar with that label, unless it is empty.
std::vector<JobOutcome> run_jobs_with_progress(const std::string& label, std::size_t count,
                                               int workers, const Job& job);
/// One job, and its JobOutcome::value(). Tests that simulate use this.
std::string in_worker(const std::function<std::string()>& job);

class Worker;

/// One job that runs while its parent does other things. Destroying this kills it.
class BackgroundJob {
 public:
  explicit BackgroundJob(const std::function<std::string()>& job);
  ~BackgroundJob();

  /// Waits for the job's end. Call it once.
  JobOutcome finish();

 private:
  std::unique_ptr<Worker> worker_;
};

}  // namespace earsim
