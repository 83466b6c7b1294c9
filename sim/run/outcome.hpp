// What a simulation leaves behind: plain counts, with nothing averaged or priced.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/counters.hpp"
#include "sim/audio/source.hpp"

namespace earsim {

/// A stretch of the run, and all that was counted in it.
struct Phase {
  std::uint64_t frames = 0;  ///< frame-done marks
  Counters counters;

  double cfx_busy() const { return static_cast<double>(counters.cfx_total().cycles); }
  double hear_busy() const { return static_cast<double>(counters.hear_total().cycles); }
};

/// The cycles of a row of the profile, or of a whole core, in the steady state.
struct RowCycles {
  std::string name;
  Cycles total = 0;
  Cycles least = 0;  ///< in one frame, as is `most`
  Cycles most = 0;
  Cycles in_busiest = 0;  ///< in Outcome::busiest_frame
};

struct CoreCycles {
  std::vector<RowCycles> rows;
  RowCycles all;
};

struct Deadlines {
  std::uint64_t late_frames = 0;  ///< those that were never done included
  std::uint64_t overruns = 0;
  std::uint64_t underruns = 0;
  bool has_slack = false;  ///< some frame was done
  std::int64_t worst_slack = 0;
  std::uint64_t worst_frame = 0;

  std::uint64_t misses() const { return late_frames + overruns + underruns; }
};

/// Times from the arrival of a frame's last sample.
struct Delays {
  std::uint64_t count = 0;
  Cycles sum = 0;
  Cycles worst = 0;
};

struct DecisionChange {
  Cycles cycle = 0;
  std::uint64_t frame = 0;  ///< the frame in progress: how many were done before it
  int value = 0;
};

/// A decision with a name of its own is a flag: on when its word is above 0, and off at first.
struct FlagChanges {
  std::string name;
  std::vector<DecisionChange> changes;  ///< to 1 and to 0 in turn
};

struct Outcome {
  AudioSummary audio;
  std::vector<std::string> warnings;  ///< about the audio
  std::uint64_t frames = 0;           ///< in the audio
  Cycles audio_start = 0;
  double output_energy = 0;  ///< the sum of the squares of the words that were played

  /// Together they are the whole run. If that was too short to settle, `steady` is all of it.
  Phase start;
  Phase steady;
  Phase drain;
  bool settled = false;

  CoreCycles cfx;
  CoreCycles hear;
  /// The first steady frame in which the two cores together worked most.
  std::uint64_t busiest_frame = 0;
  Deadlines deadlines;
  Delays to_frame_done;
  Delays to_decision;
  std::vector<DecisionChange> decisions;
  std::vector<FlagChanges> flags;
  /// The fault that ended the run, or else the first miss, as a line with its place.
  std::string failure;
  bool faulted = false;

  bool failed() const { return !failure.empty(); }
};

/// For the way back from a worker, and for caches. Only the same build can read them.
std::string outcome_bytes(const Outcome& outcome);
Outcome outcome_from_bytes(const std::string& bytes);

}  // namespace earsim
