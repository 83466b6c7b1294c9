#include "sim/sweep/slurm_queue.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "isa/text/input_error.hpp"
#include "isa/text/text_file.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/process.hpp"

namespace earsim {
namespace {

/// A busy or restarting controller fails some queries. At the longest pause this is five minutes.
constexpr int kMostFailedQueries = 60;
constexpr useconds_t kFirstPauseMicroseconds = 200'000;
constexpr useconds_t kLongestPauseMicroseconds = 5'000'000;

volatile std::sig_atomic_t pending_signal = 0;

[[noreturn]] void refuse_slurm(const std::string& cause) {
  throw InputError({"--executor slurm"}, cause);
}

/// With all that it said: sbatch names the limit that was met before its last line.
[[noreturn]] void refuse_slurm(std::string_view command, const ProcessResult& result) {
  refuse_slurm(fmt::format("{} failed: {}", command, fmt::join(split_lines(result.errors), "; ")));
}

std::string user_option() { return fmt::format("--user={}", ::getuid()); }

/// Defaults in the user's environment would hide our tasks from squeue and scancel, or have ended
/// ones listed. Those of sbatch are how the user places the tasks, and stay.
void clear_slurm_defaults() {
  std::vector<std::string> names{"SBATCH_WAIT"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (!text.starts_with("SQUEUE_") && !text.starts_with("SCANCEL_")) continue;
    names.emplace_back(text.substr(0, text.find('=')));
  }
  for (const std::string& name : names) ::unsetenv(name.c_str());
  // The other commands must ask the cluster that sbatch submits to.
  if (const char* cluster = std::getenv("SBATCH_CLUSTERS")) ::setenv("SLURM_CLUSTERS", cluster, 1);
}

}  // namespace

SlurmQueue::SlurmQueue(const std::string& folder, Note note)
    : name_("earsim-" +
            content_hash(std::filesystem::weakly_canonical(folder).string()).substr(0, 12)),
      note_(std::move(note)) {
  clear_slurm_defaults();
  cancel();
  for (std::size_t i = 0; i < kSignals.size(); ++i) {
    before_[i] = std::signal(kSignals[i], [](int signal) { pending_signal = signal; });
    if (before_[i] == SIG_IGN) std::signal(kSignals[i], SIG_IGN);  // As under nohup.
  }
}

SlurmQueue::~SlurmQueue() {
  for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], before_[i]);
  if (pending_signal != 0) std::raise(pending_signal);
}

std::size_t SlurmQueue::most_tasks() {
  const ProcessResult result = run_process({"scontrol", "show", "config"});
  if (result.status != 0) refuse_slurm("scontrol", result);
  const std::string& settings = result.output;
  const auto value_of = [&](std::string_view key) -> std::size_t {
    const std::size_t at = settings.find(key);
    if (at == std::string::npos) return SIZE_MAX;
    return std::strtoul(settings.c_str() + settings.find('=', at) + 1, nullptr, 10);
  };
  // Indices run from 0 to one less than MaxArraySize. SchedulerParameters may set a lower limit.
  const std::size_t most = std::min(value_of("\nMaxArraySize"), value_of("max_array_tasks="));
  if (most == 0) refuse_slurm("the cluster allows no job arrays");
  return most;
}

bool SlurmQueue::submit(const std::string& script, std::size_t tasks) const {
  const ProcessResult result =
      run_process({"sbatch", "--parsable", "--job-name=" + name_, "--output=/dev/null",
                   "--export=ALL", fmt::format("--array=0-{}", tasks - 1)},
                  script);
  if (result.status == 0) {
    const std::string job = result.output.substr(0, result.output.find_first_of(";\n"));
    note_(fmt::format("submitted Slurm job {} as an array of {}", job, tasks));
    return true;
  }
  // As in AssocMaxSubmitJobLimit and QOSMaxSubmitJobPerUserLimit.
  if (tasks > 1 && result.errors.contains("MaxSubmitJob")) return false;
  refuse_slurm("sbatch", result);
}

/// Also tells, once, of each reason to wait that may never pass, such as PartitionTimeLimit.
bool SlurmQueue::has_tasks(const std::string& listing) {
  bool any = false;
  for (const std::string_view line : split_lines(listing)) {
    if (!line.starts_with(name_ + ' ')) continue;  // Such as the name of a cluster.
    any = true;
    const std::string pending = name_ + " PENDING ";
    if (!line.starts_with(pending)) continue;
    const auto [reason, is_new] = reasons_passed_over_.emplace(line.substr(pending.size()));
    if (is_new) note_("Slurm holds the tasks back: " + *reason);
  }
  return any;
}

void SlurmQueue::wait(const std::function<void()>& meanwhile) {
  int failures = 0;
  for (useconds_t pause = kFirstPauseMicroseconds; pending_signal == 0;
       pause = std::min(pause + pause / 8, kLongestPauseMicroseconds)) {
    ::usleep(pause);
    const ProcessResult queue = run_process(
        {"squeue", "--noheader", "--all", "--format=%j %T %r", user_option(), "--name=" + name_});
    failures = queue.status == 0 ? 0 : failures + 1;
    if (failures > kMostFailedQueries) refuse_slurm("squeue", queue);
    meanwhile();
    if (queue.status == 0 && !has_tasks(queue.output)) return;
  }
  refuse_slurm("interrupted");
}

void SlurmQueue::cancel() const { run_process({"scancel", user_option(), "--name=" + name_}); }

}  // namespace earsim
