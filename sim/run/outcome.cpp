#include "sim/run/outcome.hpp"

#include <cstring>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace earsim {
namespace {

/// Passes each member to `visit`, so that writing and reading cannot drift apart. A struct that is
/// copied as plain bytes needs no entry here.
template <typename Value, typename Visit>
void visit_members(Value& value, Visit& visit) {
  using Plain = std::remove_const_t<Value>;
  const auto each = [&](auto&... members) { (visit(members), ...); };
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
}

/// Numbers, and structs of numbers with no padding, whose bytes would vary from run to run.
template <typename Value>
constexpr bool kIsPlainBytes =
    std::is_arithmetic_v<Value> || std::has_unique_object_representations_v<Value>;

struct OutcomeWriter {
  std::string bytes;

  template <typename Value>
  void operator()(const Value& value) {
    if constexpr (kIsPlainBytes<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.size(); }) {
      (*this)(value.size());
      for (const auto& item : value) (*this)(item);
    } else {
      visit_members(value, *this);
    }
  }
};

struct OutcomeReader {
  std::string_view bytes;

  void require(std::size_t count) const {
    if (count > bytes.size()) throw std::runtime_error("a simulation's outcome is cut short");
  }

  template <typename Value>
  void operator()(Value& value) {
    if constexpr (kIsPlainBytes<Value>) {
      require(sizeof value);
      std::memcpy(&value, bytes.data(), sizeof value);
      bytes.remove_prefix(sizeof value);
    } else if constexpr (requires { value.size(); }) {
      std::size_t size = 0;
      (*this)(size);
      require(size);
      value.resize(size);
      for (auto& item : value) (*this)(item);
    } else {
      visit_members(value, *this);
    }
  }
};

}  // namespace

std::string outcome_bytes(const Outcome& outcome) {
  OutcomeWriter writer;
  writer(outcome);
  return std::move(writer.bytes);
}

Outcome outcome_from_bytes(const std::string& bytes) {
  Outcome outcome;
  OutcomeReader{bytes}(outcome);
  return outcome;
}

}  // namespace earsim
