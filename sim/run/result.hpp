// The last stage of a run: what was counted, averaged and priced. Every report shows this.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/assembler/image.hpp"
#include "sim/power/power.hpp"
#include "sim/run/design.hpp"
#include "sim/run/outcome.hpp"
#include "sim/run/segments.hpp"

namespace earsim {

/// Cycles of the CFX's clock, in the steady state.
struct CycleFigures {
  double per_second = 0;
  double min = 0;  ///< these three are for a frame, and 0 for firmware without frames
  double mean = 0;
  double max = 0;
  double in_busiest = 0;
};

inline constexpr std::array<std::string_view, 5> kStallCauses{"branch", "interrupt", "wait",
                                                              "conflict", "multiplier"};
/// Cycles by cause, for each RunResult::unit_name().
using Stalls = std::array<double, kStallCauses.size()>;

struct FunctionResult {
  std::string name;
  Basis basis = Basis::kExecuted;
  CycleFigures cycles;
  std::optional<double> published;  ///< cycles a frame
  std::size_t row = 0;              ///< in the counters
  Stalls stalls{};
  double watts = 0;
};

struct CoreResult {
  std::string name;                       ///< "cfx" or "hear"
  std::vector<FunctionResult> functions;  ///< their means add up to the core's
  CycleFigures cycles;
  double clock_hz = 0;
  std::optional<double> published;
  Stalls stalls{};
  double watts = 0;

  std::string title() const { return name == "cfx" ? "CFX" : "HEAR"; }
  /// Busy cycles over elapsed cycles.
  double load() const { return cycles.per_second / clock_hz; }
};

/// From the arrival of a frame's last sample.
struct Latency {
  bool to_decision = false;  ///< else to the end of the frame's work
  double mean_seconds = 0;
  double worst_seconds = 0;
};

/// It refers to what it was made from, which must outlive it.
struct RunResult {
  const Design& design;
  const Image& image;
  const Outcome& outcome;
  std::optional<double> level_db_spl;  ///< nothing for digital silence
  std::optional<double> peak_db_spl;
  std::optional<double> output_db_spl;
  std::uint64_t instructions = 0;  ///< in the whole run
  double frame_cycles = 0;         ///< of the CFX's clock; 0 without frames
  CoreResult cfx;
  CoreResult hear;
  Power power;
  std::optional<Published> published;
  std::vector<LabelledSpan> segments;
  std::map<std::string, std::vector<LabelledSpan>> flags;  ///< when each was on
  double overlap = 0;  ///< the share of the time in which both cores were busy
  std::optional<Latency> latency;

  /// Counts are given for each frame, or for each second where there are no frames.
  std::string_view unit_name() const { return frame_cycles > 0 ? "frame" : "second"; }
  double unit_seconds() const { return frame_cycles > 0 ? design.framing.hop_seconds() : 1; }
  /// A count over the steady state, for each such unit.
  double per_unit(std::uint64_t count) const;
};

/// The cycles of a row in the steady state, averaged.
CycleFigures cycle_figures(const RowCycles& row, const RunResult& result);

/// `design` may differ from the one that was simulated in settings that only affect pricing.
RunResult summarise(const Design& design, const Image& image, const Outcome& outcome);

/// The live decisions, each from the time at which the chip made it.
std::vector<LabelledSpan> decided_spans(const Design& design, const Outcome& outcome);

}  // namespace earsim
