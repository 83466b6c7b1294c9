#include "sim/sweep/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <sstream>

#include "isa/text/input_error.hpp"
#include "isa/text/text_file.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"
#include "sim/host/process.hpp"
#include "sim/sweep/slurm_queue.hpp"

namespace earsim {
namespace {

constexpr int kMostFruitlessRounds = 3;

/// The first line of a batch and of its outcomes: the format's version, and whose they are.
std::string batch_header(const Plan& plan) { return "earsim-batch 1 " + plan.hash(); }

std::string last_line(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  return lines.empty() ? "" : std::string(lines.back());
}

/// One job array. Task N reads FOLDER/N, and writes FOLDER/N.out and FOLDER/N.log.
class Round {
 public:
  Round(const SlurmSetup& setup, std::string header, const Jobs& jobs, std::size_t tasks)
      : setup_(setup),
        header_(std::move(header)),
        folder_(fmt::format("{}/{:08x}", setup.folder, std::random_device()())) {
    make_folder(folder_);
    // Dealt out in turn, since neighbouring points tend to take equally long.
    waiting_.resize(tasks);
    for (std::size_t i = 0; i < jobs.size(); ++i) waiting_[i % tasks].push_back(jobs[i]);
    for (std::size_t task = 0; task < tasks; ++task) {
      write_file(file(task), fmt::format("{}\n{}\n", header_, fmt::join(waiting_[task], "\n")));
    }
  }

  std::string script() const {
    const std::string batch = shell_line({folder_ + '/'}) + "$SLURM_ARRAY_TASK_ID";
    return fmt::format("#!/bin/sh\nexec {0} sweep --slurm-task={1} {2} >{1}.log 2>&1\n",
                       shell_line({program_path()}), batch, shell_line(setup_.arguments));
  }

  /// Removes the round's own folder, and the one around it if nothing else is there.
  void clear_away() const {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
    std::filesystem::remove(setup_.folder, ignored);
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

  Jobs lost_jobs() const {
    Jobs lost;
    for (const auto& batch : waiting_) lost.append_range(batch);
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
  std::vector<Jobs> waiting_;  ///< by task
};

void run_rounds(const SlurmSetup& setup, const std::string& header, SlurmQueue& queue, Jobs jobs,
                const JobFinished& finished, const JobSieve& still_to_do) {
  std::size_t most_tasks = SlurmQueue::most_tasks();
  for (int fruitless = 0; !jobs.empty();) {
    const std::size_t tasks = std::min((jobs.size() - 1) / setup.batch_size + 1, most_tasks);
    Round round(setup, header, jobs, tasks);
    if (!queue.submit(round.script(), tasks)) {
      most_tasks = tasks / 2;
      round.clear_away();
      continue;
    }
    queue.wait([&] { round.collect(finished); });
    Jobs lost = round.lost_jobs();
    if (!lost.empty()) {
      setup.note(fmt::format("Slurm lost {} of {} jobs", lost.size(), jobs.size()));
      lost = still_to_do(lost);
    }
    fruitless = lost.size() == jobs.size() ? fruitless + 1 : 0;
    if (fruitless == kMostFruitlessRounds) return round.give_up(finished);  // Its logs stay.
    round.clear_away();
    jobs = std::move(lost);
  }
}

}  // namespace

void run_on_slurm(const SlurmSetup& setup, const Plan& plan, const Jobs& jobs,
                  const JobFinished& finished, const JobSieve& still_to_do) {
  if (jobs.empty()) return;
  SlurmQueue queue(std::filesystem::absolute(setup.folder), setup.note);
  try {
    run_rounds(setup, batch_header(plan), queue, jobs, finished, still_to_do);
  } catch (...) {
    queue.cancel();
    throw;
  }
}

void run_slurm_task(const std::string& file, Plan& plan) {
  std::istringstream text(read_file(file));
  std::string header;
  if (!std::getline(text, header) || header != batch_header(plan)) {
    throw InputError({file}, "the study or the program has changed since this batch was submitted");
  }
  Jobs jobs;
  for (std::size_t index = 0; text >> index;) jobs.push_back(index);

  // SLURM_CPUS_PER_TASK is set only for --cpus-per-task, or inherited from the submitter's own job.
  const char* granted = std::getenv("SLURM_CPUS_ON_NODE");
  const int processors =
      granted != nullptr ? static_cast<int>(std::max(std::strtol(granted, nullptr, 10), 1L)) : 1;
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
