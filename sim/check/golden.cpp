#include "sim/check/golden.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/report/text_table.hpp"

namespace earsim::check {
namespace {

/// A reference gets this much audio beyond the frames that are compared, since a frame's values
/// may depend on later frames.
constexpr std::uint64_t kLookAheadFrames = 64;

std::string decision_track(const std::string& name) {
  return name.empty() ? "the decision" : "the decision " + name;
}

std::size_t samples_for(const Framing& framing, std::uint64_t frames) {
  return framing.frame + (frames + kLookAheadFrames) * framing.hop;
}

std::string source_name(const Expectation& expected) {
  return expected.path.empty() ? "the reference" : expected.path;
}

std::string unequal_lengths_text(const Expectation& expected, std::uint64_t sampled) {
  return fmt::format("{} was sampled for {}, but {} has {}", expected.probe,
                     counted(sampled, "frame"), source_name(expected),
                     expected.frames.empty()
                         ? "no values"
                         : fmt::format("values up to frame {}", expected.frames.back()));
}

/// Probes, then decisions, which is the order of the signal path.
std::vector<host::ProbeValues> all_stages(host::Reference reference) {
  reference.named_decisions[""] = std::move(reference.decisions);
  for (const auto& [name, decisions] : reference.named_decisions) {
    reference.probes.push_back({decision_track(name), 1, {decisions.begin(), decisions.end()}});
  }
  return std::move(reference.probes);
}

}  // namespace

Golden::Golden(const Design& design, const Image& image, std::span<const Expectation> expectations)
    : design_(design), expectations_(expectations) {
  const bool has_model = design.model != nullptr && design.framing.has_frames();
  if (has_model) samples_wanted_ = samples_for(design.framing, frames_within(kGoldenSeconds));
  for (const Mark& mark : image.marks) {
    if (mark.kind != Mark::Kind::kProbe && mark.kind != Mark::Kind::kDecision) continue;
    std::uint64_t wanted = has_model ? frames_within(kGoldenSeconds) : 0;
    for (const Expectation& expected : expectations) {
      if (expected.probe != track_name(mark)) continue;
      wanted = std::max(wanted, expected.frames.empty() ? 1 : expected.frames.back() + 1);
    }
    if (wanted > 0) tracks_.try_emplace(track_name(mark), Track{&mark, wanted});
  }
}

std::string Golden::track_name(const Mark& mark) {
  return mark.kind == Mark::Kind::kDecision ? decision_track(mark.name) : mark.name;
}

std::uint64_t Golden::frames_within(int seconds) const {
  return design_.framing.frames_in(std::uint64_t{1} * seconds * design_.framing.sample_rate);
}

void Golden::hear(std::span<const Word24> words) {
  const auto channels = static_cast<std::size_t>(design_.framing.channels);
  for (std::size_t i = 0; i < words.size() && samples_.size() < samples_wanted_; i += channels) {
    samples_.push_back(words[i]);
  }
}

void Golden::mark(const Mark& mark, Cycles) {
  const auto found = tracks_.find(track_name(mark));
  if (found == tracks_.end()) return;
  Track& track = found->second;
  if (track.frames++ >= track.wanted) return;
  if (track.samplers.empty() || track.samplers.back().second != &mark) {
    track.samplers.emplace_back(track.frames - 1, &mark);
  }
  for (Address index = 0; index < mark.words; ++index) {
    const auto word = chip_->peek(mark.data_space, mark.data_address + index);
    track.words.push_back(static_cast<Word24>(word.value_or(0)));
  }
}

const Mark& Golden::Track::sampler(std::uint64_t frame) const {
  const auto after =
      std::ranges::upper_bound(samplers, frame, {}, [](auto& each) { return each.first; });
  return after == samplers.begin() ? *mark : *std::prev(after)->second;
}

const Golden::Track* Golden::track_for(const host::ProbeValues& probe) const {
  const auto found = tracks_.find(probe.name);
  return found != tracks_.end() && found->second.mark->words == probe.width ? &found->second
                                                                            : nullptr;
}

std::optional<host::Reference> Golden::reference(int seconds, host::Arithmetic arithmetic) const {
  const std::size_t samples = samples_for(design_.framing, frames_within(seconds));
  return design_.model->reference(std::span(samples_).first(std::min(samples, samples_.size())),
                                  firmware_parameters(design_.settings), arithmetic);
}

std::string Golden::element_name(const Mark& mark, std::size_t element) const {
  if (mark.words == 1) return track_name(mark);
  return fmt::format(
      "{}[{}] ({})", mark.name, element,
      design_.firmware.probe_columns(mark.name, mark.words, design_.settings)[element]);
}

/// `must_end`: the probe must not be sampled beyond the expected frames.
void Golden::compare(const Track& track, const Expectation& expected, bool must_end,
                     Verdicts& verdicts) const {
  const std::size_t width = track.mark->words;
  Comparison comparison{expected.probe, expected.path, expected.tolerance};
  Finding finding{
      .kind = Kind::kGolden, .place = track.mark->place, .symbol = expected.probe, .count = 0};
  for (const std::uint64_t frame : expected.frames) {
    if (frame >= track.frames) break;
    const Mark& mark = track.sampler(frame);
    const double step = to_real(1, mark.fraction_bits);
    const Word24* words = &track.words[frame * width];
    const double* wanted = &expected.values[comparison.frames++ * width];
    std::size_t wrong = width;
    for (std::size_t element = 0; element < width; ++element) {
      // Where any value will do, the error is NaN, which is greater than nothing.
      const double error = std::abs(step * words[element] - wanted[element]);
      if (error > comparison.worst) comparison.worst = error;
      if (error > expected.tolerance) wrong = std::min(wrong, element);
    }
    if (wrong == width || finding.count++ > 0) continue;
    finding.place = mark.place;
    finding.first_frame = frame;
    finding.message =
        fmt::format("in frame {}, {} is {}, but {} has {}", frame, element_name(mark, wrong),
                    step * words[wrong], source_name(expected), wanted[wrong]);
  }
  const bool covers = comparison.frames > 0 && comparison.frames == expected.frames.size();
  if (finding.count == 0 && (!covers || (must_end && track.frames != comparison.frames))) {
    finding.count = 1;
    finding.first_frame = std::min<std::uint64_t>(
        track.frames, expected.frames.empty() ? 0 : expected.frames.back() + 1);
    finding.message = unequal_lengths_text(expected, track.frames) +
                      (comparison.frames == 0 ? ", so the comparison covers no frame" : "");
  }
  verdicts.comparisons.push_back(comparison);
  if (finding.count > 0) verdicts.findings.push_back(finding);
}

/// A wrong stage spoils all later ones, so only the first to go wrong is a finding.
void Golden::compare_with_model(bool ran_through, Verdicts& verdicts) const {
  std::optional<host::Reference> exact = reference(kGoldenSeconds, host::Arithmetic::kFixed);
  const auto is_sampled = [&](const host::ProbeValues& probe) {
    return track_for(probe) != nullptr;
  };
  // Firmware that has none of the probes uses the model in some way of its own.
  if (!exact || std::ranges::none_of(exact->probes, is_sampled)) return;
  Verdicts stages;
  for (host::ProbeValues& stage : all_stages(std::move(*exact))) {
    const Track* track = track_for(stage);
    if (track == nullptr) continue;
    const std::uint64_t most =
        std::min<std::uint64_t>(stage.frames(), frames_within(kGoldenSeconds));
    // A run that failed has its own finding, and owes no frames.
    const std::uint64_t frames = ran_through ? most : std::min(most, track->frames);
    if (frames == 0 && !ran_through) continue;
    const bool must_end = ran_through && frames == stage.frames();
    Expectation expected{stage.name, "", 0, std::vector<std::uint64_t>(frames),
                         std::move(stage.values)};
    std::iota(expected.frames.begin(), expected.frames.end(), 0);
    compare(*track, expected, must_end, stages);
  }
  std::ranges::move(stages.comparisons, std::back_inserter(verdicts.comparisons));
  if (stages.findings.empty()) return;
  verdicts.findings.push_back(
      *std::ranges::min_element(stages.findings, {}, &Finding::first_frame));
}

void Golden::measure_stages(Verdicts& verdicts) const {
  const std::optional<host::Reference> ideal =
      reference(kStageErrorSeconds, host::Arithmetic::kFloating);
  if (!ideal) return;
  for (const host::ProbeValues& probe : ideal->probes) {
    const Track* track = track_for(probe);
    if (track == nullptr) continue;
    StageError stage{probe.name, std::min<std::uint64_t>({probe.frames(), track->frames,
                                                          frames_within(kStageErrorSeconds)})};
    const double step = to_real(1, track->mark->fraction_bits);
    for (std::size_t index = 0; index < stage.frames * probe.width; ++index) {
      const double error = step * track->words[index] - probe.values[index];
      stage.signal_energy += probe.values[index] * probe.values[index];
      stage.error_energy += error * error;
      stage.worst = std::max(stage.worst, std::abs(error));
    }
    verdicts.stage_errors.push_back(stage);
  }
}

Verdicts Golden::judge(const Outcome& outcome) const {
  Verdicts verdicts;
  // The reference hears all of the audio, so it says nothing of firmware that lost some.
  if (!samples_.empty() && outcome.deadlines.overruns == 0)
    compare_with_model(!outcome.failed(), verdicts);
  if (!verdicts.comparisons.empty()) measure_stages(verdicts);
  for (const Expectation& expected : expectations_) {
    compare(tracks_.at(expected.probe), expected, false, verdicts);
  }
  return verdicts;
}

}  // namespace earsim::check
