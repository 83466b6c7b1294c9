#include "sim/host/workers.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <stdexcept>

#include "isa/text/input_error.hpp"
#include "sim/host/descriptor.hpp"
#include "sim/host/terminal.hpp"

namespace earsim {

JobOutcome attempt(const Job& job, std::size_t index) {
  try {
    return {JobOutcome::Kind::kDone, job(index)};
  } catch (const InputError& error) {
    return {JobOutcome::Kind::kBadInput, error.what()};
  } catch (const std::exception& error) {
    return {JobOutcome::Kind::kCrashed, error.what()};
  } catch (...) {
    return {JobOutcome::Kind::kCrashed, "the worker threw an unknown exception"};
  }
}

namespace {

/// A worker's whole life. It sends its bytes, then one more for their kind.
[[noreturn]] void work(const Job& job, std::size_t index, const Descriptor& pipe, pid_t parent) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(1);  // The parent died before that took effect.
  // The parent's handlers (a test runner's, say) would report this process's end as their own.
  for (const int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGSEGV, SIGTERM}) {
    std::signal(signal, SIG_DFL);
  }
  JobOutcome outcome = attempt(job, index);
  outcome.bytes += static_cast<char>(outcome.kind);
  std::fflush(nullptr);
  ::_exit(pipe.write_all(outcome.bytes) ? 0 : 1);  // No destructors: they are the parent's.
}

}  // namespace

class Worker {
 public:
  Worker(const Job& job, std::size_t index) : index_(index) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("--jobs", "start a worker");
    pipe_ = Descriptor(ends[0]);
    const Descriptor write_end(ends[1]);
    const pid_t parent = ::getpid();
    std::fflush(nullptr);  // Or both processes would print what is buffered.
    process_ = ::fork();
    if (process_ < 0) throw_system_error("--jobs", "start a worker");
    if (process_ == 0) work(job, index, write_end, parent);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    reap();
  }

  std::size_t index() const { return index_; }
  int descriptor() const { return pipe_.number(); }

  /// Takes what has arrived. False once the worker has closed its end.
  bool receive() {
    std::array<char, 1U << 16> block;
    const std::int64_t count = pipe_.read_some(block);
    if (count > 0) bytes_.append(block.data(), count);
    return count > 0;
  }

  JobOutcome finish() {
    const int status = reap();
    if (WIFSIGNALED(status)) {
      return {JobOutcome::Kind::kCrashed,
              fmt::format("the worker ended with signal {} ({})", WTERMSIG(status),
                          ::strsignal(WTERMSIG(status)))};
    }
    if (WEXITSTATUS(status) != 0 || bytes_.empty()) {
      return {JobOutcome::Kind::kCrashed,
              fmt::format("the worker exited with status {} and no result", WEXITSTATUS(status))};
    }
    const auto kind = static_cast<JobOutcome::Kind>(bytes_.back());
    bytes_.pop_back();
    return {kind, std::move(bytes_)};
  }

 private:
  int reap() {
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(process_, &status, 0));
    process_ = 0;
    return status;
  }

  std::size_t index_;
  pid_t process_ = 0;
  Descriptor pipe_;
  std::string bytes_;
};

namespace {

/// Waits for news from any worker, and hands on the outcomes of those that have ended.
void collect(std::list<Worker>& running, const JobFinished& finished) {
  std::vector<pollfd> polls;
  polls.reserve(running.size());
  for (const Worker& worker : running) polls.push_back({worker.descriptor(), POLLIN, 0});
  if (TEMP_FAILURE_RETRY(::poll(polls.data(), polls.size(), -1)) < 0) {
    throw_system_error("--jobs", "wait for the workers");
  }
  auto next = running.begin();
  for (const pollfd& poll : polls) {
    const auto worker = next++;
    if (poll.revents == 0 || worker->receive()) continue;
    finished(worker->index(), worker->finish());
    running.erase(worker);
  }
}

}  // namespace

const std::string& JobOutcome::value() const {
  if (kind == Kind::kDone) return bytes;
  if (kind == Kind::kCrashed) throw std::runtime_error(bytes);
  constexpr std::string_view kSeparator = ": error: ";
  const std::size_t split = bytes.find(kSeparator);
  throw InputError({bytes.substr(0, split)}, bytes.substr(split + kSeparator.size()));
}

int default_worker_count() {
  cpu_set_t allowed;
  return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void run_jobs(std::size_t count, int workers, const Job& job, const JobFinished& finished) {
  const auto limit = static_cast<std::size_t>(std::max(workers, 1));
  std::list<Worker> running;
  for (std::size_t next = 0; next < count || !running.empty(); collect(running, finished)) {
    while (next < count && running.size() < limit) running.emplace_back(job, next++);
  }
}

std::vector<JobOutcome> run_jobs(std::size_t count, int workers, const Job& job) {
  return run_jobs_with_progress("", count, workers, job);
}

std::vector<JobOutcome> run_jobs_with_progress(const std::string& label, std::size_t count,
                                               int workers, const Job& job) {
  std::vector<JobOutcome> outcomes(count);
  ProgressBar bar(label);
  std::size_t done = 0;
  run_jobs(count, workers, job, [&](std::size_t index, JobOutcome outcome) {
    outcomes[index] = std::move(outcome);
    if (!label.empty()) bar.update(++done, count);
  });
  return outcomes;
}

std::string in_worker(const std::function<std::string()>& job) {
  return run_jobs(1, 1, [&](std::size_t) { return job(); }).front().value();
}

BackgroundJob::BackgroundJob(const std::function<std::string()>& job)
    : worker_(std::make_unique<Worker>([&](std::size_t) { return job(); }, 0)) {}

BackgroundJob::~BackgroundJob() = default;

JobOutcome BackgroundJob::finish() {
  while (worker_->receive()) {
  }
  return worker_->finish();
}

}  // namespace earsim
