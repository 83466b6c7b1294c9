#include "sim/sweep/slurm.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <sstream>

#include "isa/text/input_error.hpp"
#include "isa/text/text_file.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"
#include "sim/host/process.hpp"

namespace earsim {
namespace {

constexpr int kMostFruitlessRounds = 3;
/// A busy or restarting controller fails some queries. At the longest pause this is five minutes.
constexpr int kMostFailedQueries = 60;
constexpr useconds_t kFirstPauseMicroseconds = 200'000;
constexpr useconds_t kLongestPauseMicroseconds = 5'000'000;

/// The first line of a batch and of its outcomes: the format's version, and whose they are.
std::string batch_header(const Plan& plan) { return "earsim-batch 1 " + plan.hash(); }

std::string last_line(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  return lines.empty() ? "" : std::string(lines.back());
}

[[noreturn]] void throw_slurm_error(const std::string& command, const ProcessResult& result) {
  throw InputError({"--executor slurm"}, command + " failed: " + last_line(result.errors));
}

std::string ask_slurm(const std::vector<std::string>& words, std::string_view input = {}) {
  const ProcessResult result = run_process(words, input);
  if (result.status != 0) throw_slurm_error(words[0], result);
  return result.output;
}

/// Array indices run from 0 to one less than this. SchedulerParameters may set a lower limit.
std::size_t most_array_tasks() {
  const std::string settings = ask_slurm({"scontrol", "show", "config"});
  const auto value_of = [&](std::string_view key) -> std::size_t {
    const std::size_t at = settings.find(key);
    if (at == std::string::npos) return SIZE_MAX;
    return std::strtoul(settings.c_str() + settings.find('=', at) + 1, nullptr, 10);
  };
  const std::size_t most = std::min(value_of("\nMaxArraySize"), value_of("max_array_tasks="));
  if (most == 0) throw InputError({"--executor slurm"}, "the cluster allows no job arrays");
  return most;
}

volatile std::sig_atomic_t pending_signal = 0;

/// Slurm knows a sweep's arrays by a name that comes from its folder. While this lives, a signal to
/// end the program waits until they are cancelled.
class ArrayGuard {
 public:
  explicit ArrayGuard(const std::string& folder)
      : name_("--name=earsim-" + content_hash(folder).substr(0, 12)) {
    cancel();  // What a killed sweep left running. The points that it finished are in the cache.
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
      before_[i] = std::signal(kSignals[i], [](int signal) { pending_signal = signal; });
      if (before_[i] == SIG_IGN) std::signal(kSignals[i], SIG_IGN);  // As under nohup.
    }
  }
  ArrayGuard(const ArrayGuard&) = delete;
  ArrayGuard& operator=(const ArrayGuard&) = delete;
  ~ArrayGuard() {
    for (std::size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], before_[i]);
    if (pending_signal != 0) std::raise(pending_signal);
  }

  std::string sbatch_option() const { return "--job-" + name_.substr(2); }

  /// Returns once Slurm has no task left, and calls `meanwhile` after each look.
  void wait(const std::function<void()>& meanwhile) const {
    int failures = 0;
    for (useconds_t pause = kFirstPauseMicroseconds; pending_signal == 0;
         pause = std::min(pause + pause / 8, kLongestPauseMicroseconds)) {
      ::usleep(pause);
      const ProcessResult queue = run_process({"squeue", "--noheader", "--all", user(), name_});
      failures = queue.status == 0 ? 0 : failures + 1;
      if (failures > kMostFailedQueries) throw_slurm_error("squeue", queue);
      meanwhile();
      if (queue.status == 0 && queue.output.empty()) return;
    }
    throw InputError({"--executor slurm"}, "interrupted");
  }

  void cancel() const { run_process({"scancel", user(), name_}); }

 private:
  static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
  static std::string user() { return fmt::format("--user={}", ::getuid()); }

  std::string name_;
  std::array<void (*)(int), kSignals.size()> before_{};
};

/// One job array. Task N reads FOLDER/N, and writes FOLDER/N.out and FOLDER/N.log.
class Round {
 public:
  Round(const SlurmSetup& setup, std::string header, const std::vector<std::size_t>& jobs,
        std::size_t most_tasks)
      : setup_(setup),
        header_(std::move(header)),
        folder_(fmt::format("{}/{:08x}", setup.folder, std::random_device()())) {
    make_folder(folder_);
    const std::size_t tasks = std::min((jobs.size() - 1) / setup.batch_size + 1, most_tasks);
    // Dealt out in turn, since neighbouring points tend to take equally long.
    waiting_.resize(tasks);
    for (std::size_t i = 0; i < jobs.size(); ++i) waiting_[i % tasks].push_back(jobs[i]);
    for (std::size_t task = 0; task < tasks; ++task) {
      write_file(file(task), fmt::format("{}\n{}\n", header_, fmt::join(waiting_[task], "\n")));
    }
  }

  void submit(const ArrayGuard& guard) const {
    const std::string batch = shell_line({folder_ + '/'}) + "$SLURM_ARRAY_TASK_ID";
    const std::string script = fmt::format("#!/bin/sh\nexec {0} --slurm-task {1} >{1}.log 2>&1\n",
                                           shell_line(setup_.command), batch);
    const std::string job =
        ask_slurm({"sbatch", "--parsable", guard.sbatch_option(), "--output=/dev/null",
                   "--export=ALL", fmt::format("--array=0-{}", waiting_.size() - 1)},
                  script);
    setup_.note(
        fmt::format("submitted Slurm job {} as an array of {}", last_line(job), waiting_.size()));
  }

  void collect(const JobFinished& finished) {
    // Listing the folder also makes an NFS client forget that the files were missing.
    const std::vector<std::string> names = list_folder(folder_);
    for (std::size_t task = 0; task < waiting_.size(); ++task) {
      if (waiting_[task].empty()) continue;
      if (!std::ranges::binary_search(names, fmt::format("{}.out", task))) continue;
      std::istringstream text(read_own_file(file(task) + ".out").value_or(""));
      std::string header;
      if (!std::getline(text, header) || header != header_) continue;
      for (std::size_t job = 0, kind = 0, size = 0; (text >> job >> kind >> size).ignore();) {
        JobOutcome outcome{static_cast<JobOutcome::Kind>(kind), std::string(size, '\0')};
        if (!text.read(outcome.bytes.data(), static_cast<std::streamsize>(size))) break;
        if (std::erase(waiting_[task], job) > 0) finished(job, std::move(outcome));
      }
    }
  }

  std::vector<std::size_t> lost_jobs() const {
    std::vector<std::size_t> lost;
    for (const auto& batch : waiting_) lost.insert(lost.end(), batch.begin(), batch.end());
    return lost;
  }

  void give_up(const JobFinished& finished) const {
    for (std::size_t task = 0; task < waiting_.size(); ++task) {
      const std::string said = last_line(read_own_file(file(task) + ".log").value_or(""));
      const std::string reason =
          fmt::format("its Slurm task was lost {} times; {}", kMostFruitlessRounds,
                      said.empty() ? "do the nodes share the program and the output folder, and "
                                     "is there time for a batch?"
                                   : "it said: " + said);
      for (const std::size_t job : waiting_[task]) {
        finished(job, {JobOutcome::Kind::kCrashed, reason});
      }
    }
  }

 private:
  std::string file(std::size_t task) const { return fmt::format("{}/{}", folder_, task); }

  const SlurmSetup& setup_;
  std::string header_;
  std::string folder_;
  std::vector<std::vector<std::size_t>> waiting_;  ///< by task
};

void run_rounds(const SlurmSetup& setup, const std::string& header, const ArrayGuard& guard,
                std::vector<std::size_t> jobs, const JobFinished& finished) {
  const std::size_t most_tasks = most_array_tasks();
  for (int fruitless = 0; !jobs.empty();) {
    Round round(setup, header, jobs, most_tasks);
    round.submit(guard);
    guard.wait([&] { round.collect(finished); });
    std::vector<std::size_t> lost = round.lost_jobs();
    fruitless = lost.size() == jobs.size() ? fruitless + 1 : 0;
    if (fruitless == kMostFruitlessRounds) return round.give_up(finished);
    if (!lost.empty())
      setup.note(fmt::format("Slurm lost {} of {} jobs", lost.size(), jobs.size()));
    jobs = std::move(lost);
  }
  std::error_code ignored;  // Only a failure's logs are worth keeping.
  std::filesystem::remove_all(setup.folder, ignored);
}

}  // namespace

void run_on_slurm(const SlurmSetup& setup, const Plan& plan, const std::vector<std::size_t>& jobs,
                  const JobFinished& finished) {
  if (jobs.empty()) return;
  const ArrayGuard guard(std::filesystem::absolute(setup.folder).lexically_normal());
  try {
    run_rounds(setup, batch_header(plan), guard, jobs, finished);
  } catch (...) {
    guard.cancel();
    throw;
  }
}

void run_slurm_task(const std::string& file, Plan& plan) {
  std::istringstream text(read_file(file));
  std::string header;
  if (!std::getline(text, header) || header != batch_header(plan)) {
    throw InputError({file}, "the study or the program has changed since this batch was submitted");
  }
  std::vector<std::size_t> jobs;
  for (std::size_t index = 0; text >> index;) jobs.push_back(index);

  const char* granted = std::getenv("SLURM_CPUS_PER_TASK");
  const int processors = granted != nullptr ? std::max(std::atoi(granted), 1) : 1;
  OutputFile outcomes(file + ".out");
  outcomes.write(header + '\n');
  plan.run(jobs, processors, true, [&](std::size_t job, const JobOutcome& outcome) {
    outcomes.write(
        fmt::format("{} {} {}\n", job, static_cast<int>(outcome.kind), outcome.bytes.size()));
    outcomes.write(outcome.bytes);
  });
  outcomes.commit();
}

}  // namespace earsim
