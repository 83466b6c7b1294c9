#include "sim/check/golden/model_match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace earsim::check {
namespace {

/// The references take audio in pieces of this many samples: enough to be worth a call, and few
/// enough for the values to stay in the cache.
constexpr std::size_t kPieceSamples = 4096;

std::uint64_t frames_within(const Framing& framing, int seconds) {
  return framing.frames_in(std::uint64_t{1} * seconds * framing.sample_rate);
}

void keep_first_channel(std::vector<Word24>& words, std::size_t channels) {
  if (channels == 1) return;
  const std::size_t samples = words.size() / channels;
  for (std::size_t index = 0; index < samples; ++index) words[index] = words[index * channels];
  words.resize(samples);
}

bool is_main_decision(const Mark& mark) {
  return mark.kind == Mark::Kind::kDecision && mark.name.empty();
}

}  // namespace

ModelMatch::Stage::Stage(const Mark& mark, std::size_t index, std::uint64_t most_waiting,
                         std::uint64_t frames_to_measure)
    : mark_(&mark),
      index_(index),
      frames_to_measure_(frames_to_measure),
      exact_(mark.words, most_waiting),
      ideal_(mark.words, frames_to_measure),
      differences_(mark, "", 0),
      error_{mark.name} {}

void ModelMatch::Stage::add_sample(const Mark& mark, std::span<const double> values) {
  exact_.add_sample(mark, values);
  if (sampled_++ < frames_to_measure_) ideal_.add_sample(mark, values);
}

void ModelMatch::Stage::compare(std::span<const double> exact) {
  exact_.add_expected(exact);
  exact_.take([&](const auto&... pair) { differences_.add(pair...); });
}

void ModelMatch::Stage::measure(std::span<const double> ideal) {
  ideal_.add_expected(ideal);
  ideal_.take(
      [&](std::uint64_t, const Mark&, std::span<const double> values, const double* wanted) {
        ++error_.frames;
        for (const double value : values) {
          const double error = value - *wanted;
          error_.signal_energy += *wanted * *wanted;
          error_.error_energy += error * error;
          error_.worst = std::max(error_.worst, std::abs(error));
          ++wanted;
        }
      });
}

std::optional<Finding> ModelMatch::Stage::finding(const Design& design, bool ran_through) const {
  std::optional<Finding> finding = differences_.wrong_value(design);
  const bool is_as_long = sampled_ > 0 && sampled_ == exact_.expected();
  if (finding || !ran_through || (is_as_long && exact_.paired() == sampled_)) return finding;
  finding = differences_.wrong_length(sampled_, exact_.expected());
  if (is_as_long) {
    finding->first_frame = exact_.paired();
    finding->message = fmt::format("{} was sampled {} s or more out of step with the audio",
                                   finding->symbol, kOutOfStepSeconds);
  }
  return finding;
}

ModelMatch::ModelMatch(const Design& design, const Image& image, bool measures_stages)
    : design_(design) {
  if (design.model == nullptr || !design.framing.has_frames()) return;
  const host::Parameters parameters = firmware_parameters(design.settings);
  exact_ = design.model->reference_stream(parameters, host::Arithmetic::kFixed);
  if (!exact_) return;
  const std::vector<host::ProbeValues> probes = exact_->hear({}, host::Piece::kNotLast).probes;
  const auto add_stage = [&](std::size_t index, int seconds_to_measure, auto is_its_mark) {
    const auto mark = std::ranges::find_if(image.marks, is_its_mark);
    if (mark == image.marks.end()) return;
    stages_.push_back(Stage(*mark, index, frames_within(design.framing, kOutOfStepSeconds),
                            frames_within(design.framing, seconds_to_measure)));
  };
  for (std::size_t index = 0; index < probes.size(); ++index) {
    add_stage(index, measures_stages ? kStageErrorSeconds : 0, [&](const Mark& mark) {
      return mark.kind == Mark::Kind::kProbe && mark.name == probes[index].name &&
             mark.words == probes[index].width;
    });
  }
  // Firmware that has none of the probes uses the model in some way of its own.
  if (stages_.empty()) return;
  add_stage(probes.size(), 0, is_main_decision);
  if (measures_stages)
    ideal_ = design.model->reference_stream(parameters, host::Arithmetic::kFloating);
}

ModelMatch::Stage* ModelMatch::stage_of(const Mark& mark) {
  const auto found = std::ranges::find_if(stages_, [&](const Stage& stage) {
    return stage.mark_->kind == mark.kind && stage.mark_->name == mark.name;
  });
  return found == stages_.end() ? nullptr : &*found;
}

void ModelMatch::hear(std::span<const Word24> words) {
  if (stages_.empty() || words.empty()) return;
  has_heard_ = true;
  samples_.append_range(words);
  if (samples_.size() >= kPieceSamples) run_references(host::Piece::kNotLast);
}

void ModelMatch::run_references(host::Piece piece) {
  keep_first_channel(samples_, design_.framing.channels);
  host::Reference exact = exact_->hear(samples_, piece);
  exact.probes.push_back({.values = {exact.decisions.begin(), exact.decisions.end()}});
  const host::Reference ideal = ideal_ ? ideal_->hear(samples_, piece) : host::Reference();
  samples_.clear();
  bool needs_ideal = false;
  for (Stage& stage : stages_) {
    stage.compare(exact.probes[stage.index_].values);
    const bool has_ideal = stage.index_ < ideal.probes.size();
    stage.measure(has_ideal ? ideal.probes[stage.index_].values : std::span<const double>());
    needs_ideal = needs_ideal || stage.ideal_.expected() < stage.frames_to_measure_;
  }
  if (!needs_ideal) ideal_.reset();
}

void ModelMatch::judge(bool ran_through, Verdicts& verdicts) {
  if (!has_heard_) return;
  run_references(host::Piece::kLast);
  std::optional<Finding> earliest;
  for (const Stage& stage : stages_) {
    if (!ran_through && stage.exact_.paired() == 0) continue;
    verdicts.comparisons.push_back(stage.differences_.comparison());
    // A wrong stage spoils all later ones, so only the first to go wrong is a finding.
    std::optional<Finding> finding = stage.finding(design_, ran_through);
    if (finding && (!earliest || finding->first_frame < earliest->first_frame)) earliest = finding;
  }
  if (earliest) verdicts.findings.push_back(*earliest);
  if (verdicts.comparisons.empty()) return;
  for (const Stage& stage : stages_) {
    if (stage.frames_to_measure_ > 0) verdicts.stage_errors.push_back(stage.error_);
  }
}

}  // namespace earsim::check
