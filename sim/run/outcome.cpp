#include "sim/run/outcome.hpp"

#include <string_view>
#include <type_traits>

#include "sim/host/bytes.hpp"

namespace earsim {
namespace {

constexpr auto kOutcomeMembers = []<typename Value>(Value& value, auto each) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Plain, Outcome>) {
    each(value.audio, value.warnings, value.frames, value.audio_start, value.output_energy,
         value.start, value.steady, value.drain, value.settled, value.cfx, value.hear,
         value.busiest_frame, value.deadlines, value.to_frame_done, value.to_decision,
         value.decisions, value.flags, value.failure, value.faulted);
  } else if constexpr (std::is_same_v<Plain, AudioSummary>) {
    each(value.path, value.file_sample_rate, value.file_channels, value.sample_rate, value.channels,
         value.samples, value.clipped, value.peak, value.rms, value.truncated);
  } else if constexpr (std::is_same_v<Plain, Phase>) {
    each(value.frames, value.counters.cfx, value.counters.hear, value.counters.system);
  } else if constexpr (std::is_same_v<Plain, CoreCycles>) {
    each(value.rows, value.all);
  } else if constexpr (std::is_same_v<Plain, Deadlines>) {
    each(value.late_frames, value.overruns, value.underruns, value.has_slack, value.worst_slack,
         value.worst_frame);
  } else if constexpr (std::is_same_v<Plain, DecisionChange>) {
    each(value.cycle, value.frame, value.value);
  } else if constexpr (std::is_same_v<Plain, FlagChanges>) {
    each(value.name, value.changes);
  } else {
    each(value.name, value.total, value.least, value.most, value.in_busiest);
  }
};

}  // namespace

std::string outcome_bytes(const Outcome& outcome) {
  std::string bytes;
  append_bytes(bytes, outcome, kOutcomeMembers);
  return bytes;
}

Outcome outcome_from_bytes(const std::string& bytes) {
  Outcome outcome;
  std::string_view rest = bytes;
  take_bytes(rest, outcome, kOutcomeMembers);
  return outcome;
}

}  // namespace earsim
