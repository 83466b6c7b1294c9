#include "sim/run/result.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "isa/hear/chain.hpp"
#include "sim/power/tariff.hpp"

namespace earsim {
namespace {

/// `full_scale` is the level of a full-scale sine, whose RMS is 1 / sqrt 2.
std::optional<double> level_of(double rms, double full_scale_db_spl) {
  if (rms == 0) return std::nullopt;
  return full_scale_db_spl + 20 * std::log10(rms * std::numbers::sqrt2);
}

const hear::Function* function_of_step(const Image& image, Address address) {
  std::vector<Word24> words(hear::kMaxStepWords);
  for (const Segment& segment : image.segments) {
    if (segment.space != Space::kX) continue;
    for (Address index = 0; index < words.size(); ++index) {
      const Address offset = address + index - segment.address;
      if (offset < segment.words.size()) words[index] = wrap_word(segment.words[offset]);
    }
  }
  return hear::decode(words).function;
}

bool has_fitted_cost(const Settings& settings, const hear::Function* function) {
  if (function == nullptr || function->cost.basis != hear::Basis::kFitted) return false;
  return std::ranges::none_of(hear::coefficients(), [&](const hear::Coefficient& coefficient) {
    return function->cost.formula.contains(coefficient.key) &&
           settings.at("hear.cost." + std::string(coefficient.key)).basis == Basis::kAssumed;
  });
}

/// Fitted if every step of the row is a function whose cost was, on this platform.
Basis hear_basis(const Settings& settings, const Image& image, const std::string& row) {
  Basis basis = Basis::kAssumed;
  for (const Chain& chain : image.chains) {
    for (const ChainStep& step : chain.steps) {
      if (step.name != row) continue;
      if (!has_fitted_cost(settings, function_of_step(image, step.address))) return Basis::kAssumed;
      basis = Basis::kFitted;
    }
  }
  return basis;
}

bool is_the_published_chip(const Design& design) {
  return design.platform.name == kDefaultPlatform &&
         std::ranges::none_of(design.settings.all(), [](const Setting& setting) {
           return setting.layer == Layer::kUser &&
                  !setting.declaration.key.starts_with(kFirmwarePrefix);
         });
}

CoreResult core_result(const std::string& name, const CoreCycles& cycles, const RunResult& result) {
  CoreResult core{.name = name,
                  .cycles = cycle_figures(cycles.all, result),
                  .clock_hz = result.design.settings.number("clock")};
  for (const RowCycles& row : cycles.rows) {
    if (row.total == 0) continue;
    FunctionResult& function = core.functions.emplace_back(
        FunctionResult{.name = row.name,
                       .cycles = cycle_figures(row, result),
                       .row = static_cast<std::size_t>(&row - cycles.rows.data())});
    if (!result.published || !result.published->cycles.contains(row.name)) continue;
    function.published = result.published->cycles.at(row.name);
    core.published = core.published.value_or(0) + *function.published;
  }
  return core;
}

Stalls stalls_of(const CfxCounts& counts, const RunResult& result) {
  return {result.per_unit(counts.branch_stalls), result.per_unit(counts.interrupt_stalls),
          result.per_unit(counts.wait_stalls), result.per_unit(counts.conflict_stalls),
          result.per_unit(counts.multiplier_stalls)};
}

Stalls stalls_of(const HearCounts& counts, const RunResult& result) {
  return {0, 0, 0, result.per_unit(counts.stalls), 0};
}

template <typename Counts>
void add_stalls_and_power(const std::vector<Counts>& rows, const Tariff& tariff,
                          const RunResult& result, CoreResult& core) {
  Counts sum;
  for (FunctionResult& function : core.functions) {
    const Counts& counts = rows.at(function.row);
    function.stalls = stalls_of(counts, result);
    function.watts =
        tariff.joules(tariff.of(counts)) / tariff.seconds(result.outcome.steady.counters);
    core.watts += function.watts;
    sum += counts;
  }
  core.stalls = stalls_of(sum, result);
}

std::optional<Latency> latency_of(const Outcome& outcome, double clock_hz) {
  const bool decides = outcome.to_decision.count > 0;
  const auto& [count, sum, worst] = decides ? outcome.to_decision : outcome.to_frame_done;
  if (count == 0) return std::nullopt;
  return Latency{decides, static_cast<double>(sum) / static_cast<double>(count) / clock_hz,
                 static_cast<double>(worst) / clock_hz};
}

/// A value whose label is "" gets no span.
std::vector<LabelledSpan> spans_of_changes(const Design& design, const Outcome& outcome,
                                           const std::vector<DecisionChange>& changes,
                                           const std::vector<std::string>& labels) {
  const double clock_hz = design.settings.number("clock");
  std::vector<LabelledSpan> spans;
  for (const DecisionChange& change : changes) {
    const Cycles cycles = change.cycle - std::min(change.cycle, outcome.audio_start);
    const double start = static_cast<double>(cycles) / clock_hz;
    if (!spans.empty()) spans.back().end = start;
    spans.push_back(
        {start, std::max(start, outcome.audio.seconds()), decision_label(change.value, labels)});
  }
  std::erase_if(spans, [](const LabelledSpan& span) { return span.label.empty(); });
  return spans;
}

}  // namespace

CycleFigures cycle_figures(const RowCycles& row, const RunResult& result) {
  const Phase& steady = result.outcome.steady;
  const auto total = static_cast<double>(row.total);
  const double load =
      total / static_cast<double>(std::max<Cycles>(steady.counters.system.cycles, 1));
  const double per_second = load * result.design.settings.number("clock");
  if (steady.frames == 0) {  // no mark divided the cycles into frames
    const double mean = load * result.frame_cycles;
    return {per_second, mean, mean, mean, mean};
  }
  return {per_second, static_cast<double>(row.least), total / static_cast<double>(steady.frames),
          static_cast<double>(row.most), static_cast<double>(row.in_busiest)};
}

double RunResult::per_unit(std::uint64_t count) const {
  const Phase& steady = outcome.steady;
  if (steady.frames > 0) return static_cast<double>(count) / static_cast<double>(steady.frames);
  const auto cycles = static_cast<double>(std::max<Cycles>(steady.counters.system.cycles, 1));
  return static_cast<double>(count) / cycles * design.settings.number("clock") * unit_seconds();
}

std::vector<LabelledSpan> decided_spans(const Design& design, const Outcome& outcome) {
  return spans_of_changes(design, outcome, outcome.decisions, design.labels);
}

RunResult summarise(const Design& design, const Image& image, const Outcome& outcome) {
  const Settings& settings = design.settings;
  RunResult result{design, image, outcome};
  const double full_scale = settings.number("input.full_scale");
  result.level_db_spl = level_of(outcome.audio.rms, full_scale);
  result.peak_db_spl = level_of(outcome.audio.peak, full_scale);
  const double output_power = outcome.output_energy / static_cast<double>(outcome.audio.samples);
  result.output_db_spl =
      level_of(std::sqrt(output_power) * to_real(1), settings.number("output.full_scale"));
  for (const Phase* phase : {&outcome.start, &outcome.steady, &outcome.drain}) {
    result.instructions += phase->counters.cfx_total().instructions;
  }
  result.frame_cycles = settings.number("clock") * design.framing.hop / design.framing.sample_rate;
  result.published = design.firmware.published(settings);
  if (result.published && !is_the_published_chip(design)) result.published->power_watts.reset();
  result.cfx = core_result("cfx", outcome.cfx, result);
  result.hear = core_result("hear", outcome.hear, result);
  for (FunctionResult& row : result.hear.functions)
    row.basis = hear_basis(settings, image, row.name);
  const Counters& counters = outcome.steady.counters;
  const Tariff tariff(settings);
  add_stalls_and_power(counters.cfx, tariff, result, result.cfx);
  add_stalls_and_power(counters.hear, tariff, result, result.hear);
  result.power = estimate_power(settings, counters);
  result.overlap = static_cast<double>(counters.system.overlap_cycles) /
                   static_cast<double>(std::max<Cycles>(counters.system.cycles, 1));
  result.latency = latency_of(outcome, settings.number("clock"));
  result.segments = decided_spans(design, outcome);
  for (const auto& [name, changes] : outcome.flags) {
    result.flags[name] = spans_of_changes(design, outcome, changes, {"", name});
  }
  return result;
}

}  // namespace earsim
