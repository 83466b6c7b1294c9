#include "sim/check/check.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <type_traits>

#include "sim/check/golden/golden.hpp"
#include "sim/host/bytes.hpp"
#include "sim/host/workers.hpp"

namespace earsim::check {
namespace {

/// What a worker hands back.
struct CheckedRecording {
  std::string outcome;  ///< as bytes
  Verdicts verdicts;
  Measurements measurements;
};

constexpr auto kCheckedMembers = []<typename Value>(Value& value, auto each) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Plain, CheckedRecording>) {
    each(value.outcome, value.verdicts.findings, value.verdicts.comparisons,
         value.verdicts.stage_errors, value.measurements.executions, value.measurements.taken,
         value.measurements.steps, value.measurements.widest_values);
  } else if constexpr (std::is_same_v<Plain, Finding>) {
    each(value.kind, value.place, value.expanded_from, value.symbol, value.message, value.notes,
         value.audio, value.first_frame, value.first_cycle, value.count);
  } else if constexpr (std::is_same_v<Plain, Note>) {
    each(value.place, value.text);
  } else if constexpr (std::is_same_v<Plain, Place>) {
    each(value.source, value.line, value.column);
  } else if constexpr (std::is_same_v<Plain, Comparison>) {
    each(value.probe, value.against, value.tolerance, value.frames, value.worst);
  } else {
    static_assert(std::is_same_v<Plain, StageError>);
    each(value.probe, value.frames, value.signal_energy, value.error_energy, value.worst);
  }
};

/// The subject of what is found once the run is over. No finding of the checker's has it.
constexpr int kEndOfRun = -1000;

Kind kind_of(const Fault& fault) {
  switch (fault.kind) {
    case Fault::Kind::kBounds:
      return Kind::kBounds;
    case Fault::Kind::kStack:
      return Kind::kStack;
    case Fault::Kind::kHang:
      return Kind::kHang;
    default:
      return Kind::kIllegal;
  }
}

void log_fault(Log& log, const Fault& fault, Code culprit) {
  log.cycle = fault.cycle;
  log.add(kind_of(fault), culprit, kEndOfRun,
          [&](Finding& finding) { finding.message = fault.cause; });
}

void log_frames_never_done(const Design& design, const ProgramMap& map, const Outcome& outcome,
                           Log& log) {
  if (outcome.faulted || log.frame >= outcome.frames) return;
  const std::vector<Mark>& marks = map.image().marks;
  const auto mark = std::ranges::find(marks, Mark::Kind::kFrameDone, &Mark::kind);
  const bool has_mark = mark != marks.end();
  log.add(Kind::kDeadline, {Space::kP, has_mark ? mark->address : 0}, -1, [&](Finding& finding) {
    finding.place = has_mark ? mark->place : Place{design.firmware.sources().front(), 1};
    finding.message = never_done_text(log.frame, outcome.frames);
    finding.count = outcome.frames - log.frame;
  });
}

CheckedRecording check_recording(const Design& design, const ProgramMap& map,
                                 const CheckRequest& request, const std::string& path) {
  Log log(map);
  const FrameClock clock(design.framing, design.settings.number("clock"));
  const auto checker = make_checker(map, design.framing.has_frames() ? &clock : nullptr, log);
  Golden golden(design, map.image(), request.expectations, request.measures_stages);
  SimulationOptions options = request.simulation;
  options.allows_endless_work = false;
  options.judge_audio = request.audio.size() == 1;
  options.on_input = std::bind_front(&Golden::hear, &golden);
  options.on_fault = [&](const Fault& fault) { log_fault(log, fault, checker->culprit(fault)); };
  options.observers = {checker.get(), &golden};
  const Outcome outcome =
      simulate(design, map.image(), *open_audio(path, audio_request(design)), options);
  log_frames_never_done(design, map, outcome, log);

  CheckedRecording checked{outcome_bytes(outcome), golden.judge(outcome), checker->measurements()};
  std::vector<Finding>& findings = checked.verdicts.findings;
  std::ranges::move(log.findings(), std::inserter(findings, findings.begin()));
  for (Finding& finding : findings) finding.audio = path;
  return checked;
}

template <typename Count, typename Combine>
void merge_counts(std::vector<Count>& all, const std::vector<Count>& more, Combine combine) {
  all.resize(std::max(all.size(), more.size()));
  std::transform(more.begin(), more.end(), all.begin(), all.begin(), combine);
}

void merge(CheckResult& result, const CheckedRecording& checked) {
  result.outcomes.push_back(outcome_from_bytes(checked.outcome));
  result.verdicts.add(checked.verdicts);
  Measurements& all = result.measurements;
  const Measurements& more = checked.measurements;
  merge_counts(all.executions, more.executions, std::plus());
  merge_counts(all.taken, more.taken, std::plus());
  merge_counts(all.steps, more.steps, std::plus());
  merge_counts(all.widest_values, more.widest_values, std::ranges::max);
}

}  // namespace

CheckResult check_firmware(const Design& design, const ProgramMap& map,
                           const CheckRequest& request) {
  const auto job = [&](std::size_t index) {
    std::string bytes;
    append_bytes(bytes, check_recording(design, map, request, request.audio[index]),
                 kCheckedMembers);
    return bytes;
  };
  CheckResult result;
  for (const JobOutcome& outcome :
       run_jobs_with_progress("Checking", request.audio.size(), request.jobs, job)) {
    CheckedRecording checked;
    std::string_view bytes = outcome.value();
    take_bytes(bytes, checked, kCheckedMembers);
    merge(result, checked);
  }
  return result;
}

}  // namespace earsim::check
