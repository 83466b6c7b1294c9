#include "sim/eval/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

#include "firmware/host/training/random.hpp"

namespace earsim {
namespace {

constexpr int kResamplings = 2000;
/// A decision has followed a change once it stays right for this long.
constexpr double kSettledSeconds = 0.5;

/// Of ascending values, interpolated.
double quantile_of(const std::vector<double>& values, double quantile) {
  const double position = quantile * static_cast<double>(values.size() - 1);
  const auto index = static_cast<std::size_t>(position);
  return std::lerp(values[index], values[std::min(index + 1, values.size() - 1)],
                   position - std::floor(position));
}

std::vector<LabelledSpan> with_neighbours_merged(const std::vector<LabelledSpan>& spans) {
  constexpr double kGapSeconds = 1e-3;
  std::vector<LabelledSpan> merged;
  for (const LabelledSpan& span : spans) {
    const bool continues = !merged.empty() && merged.back().label == span.label &&
                           span.start - merged.back().end < kGapSeconds;
    if (continues) {
      merged.back().end = span.end;
    } else {
      merged.push_back(span);
    }
  }
  return merged;
}

std::span<const LabelledSpan> overlapping(const std::vector<LabelledSpan>& spans,
                                          const LabelledSpan& stretch) {
  const auto first = std::ranges::upper_bound(spans, stretch.start, {}, &LabelledSpan::end);
  const auto last = std::ranges::lower_bound(spans, stretch.end, {}, &LabelledSpan::start);
  return {first, std::max(first, last)};
}

double seconds_in_common(const LabelledSpan& one, const LabelledSpan& other) {
  return std::min(one.end, other.end) - std::max(one.start, other.start);
}

ClipScore score_stretch(const LabelledSpan& truth, std::span<const LabelledSpan> decided,
                        const std::vector<std::string>& labels) {
  ClipScore score{.truth = vote_for(truth.label, labels)};
  score.votes.resize(labels.size() + 1);
  for (const LabelledSpan& decision : decided) {
    score.votes[vote_for(decision.label, labels)] += seconds_in_common(decision, truth);
  }
  score.votes.back() += std::max(0.0, truth.end - truth.start - score.total());
  return score;
}

void follow_change(const LabelledSpan& truth, std::span<const LabelledSpan> decided,
                   Switching& switching) {
  ++switching.changes;
  for (const LabelledSpan& decision : decided) {
    const bool lasts =
        decision.end >= truth.end || seconds_in_common(decision, truth) >= kSettledSeconds;
    if (decision.label != truth.label || !lasts) continue;
    switching.delays.push_back(std::max(0.0, decision.start - truth.start));
    return;
  }
  ++switching.missed;
}

}  // namespace

double ClipScore::total() const { return std::accumulate(votes.begin(), votes.end(), 0.0); }

double ClipScore::accuracy() const { return total() > 0 ? votes[truth] / total() : 0; }

int ClipScore::majority() const {
  return static_cast<int>(std::ranges::max_element(votes) - votes.begin());
}

int vote_for(const std::string& label, const std::vector<std::string>& labels) {
  return static_cast<int>(std::ranges::find(labels, label) - labels.begin());
}

int vote_for(int decision, const std::vector<std::string>& labels) {
  const auto classes = static_cast<int>(labels.size());
  return decision >= 0 && decision < classes ? decision : classes;
}

Accuracy accuracy_of(const std::vector<ClipScore>& clips) {
  std::map<int, ClassScore> classes;
  for (const ClipScore& clip : clips) {
    if (clip.total() == 0) continue;
    ClassScore& score = classes[clip.truth];
    score.label = clip.truth;
    score.clips += 1;
    score.frames += clip.total();
    score.clip_accuracy += clip.majority() == clip.truth ? 1 : 0;
    score.confusion.resize(clip.votes.size());
    std::ranges::transform(score.confusion, clip.votes, score.confusion.begin(), std::plus());
  }
  Accuracy accuracy;
  for (auto& [label, score] : classes) {
    for (double& share : score.confusion) share /= score.frames;
    score.frame_accuracy = score.confusion[label];
    score.clip_accuracy /= static_cast<double>(score.clips);
    accuracy.frame += score.frame_accuracy / static_cast<double>(classes.size());
    accuracy.clip += score.clip_accuracy / static_cast<double>(classes.size());
    accuracy.classes.push_back(score);
  }
  return accuracy;
}

std::optional<Interval> resampled_interval(const std::vector<ClipScore>& clips) {
  struct Tally {
    double right = 0;
    double total = 0;
  };
  std::map<int, std::map<std::string, Tally>> classes;
  for (const ClipScore& clip : clips) {
    if (clip.total() == 0) continue;
    Tally& tally = classes[clip.truth][clip.origin];
    tally.right += clip.votes[clip.truth];
    tally.total += clip.total();
  }
  host::Random random(1);
  std::vector<double> means(kResamplings);
  for (const auto& [label, by_origin] : classes) {
    if (by_origin.size() < 2) return std::nullopt;
    std::vector<Tally> recordings;
    for (const auto& [origin, tally] : by_origin) recordings.push_back(tally);
    for (double& mean : means) {
      Tally sum;
      for (std::size_t draw = 0; draw < recordings.size(); ++draw) {
        const Tally& drawn = recordings[random.below(recordings.size())];
        sum = {sum.right + drawn.right, sum.total + drawn.total};
      }
      mean += sum.right / sum.total / static_cast<double>(classes.size());
    }
  }
  std::ranges::sort(means);
  return Interval{quantile_of(means, 0.025), quantile_of(means, 0.975)};
}

std::optional<double> Switching::delay(double quantile) const {
  return delays.empty() ? std::nullopt : std::optional(quantile_of(delays, quantile));
}

StreamScore score_stream(const std::vector<LabelledSpan>& decided,
                         const std::vector<LabelledSpan>& truth, std::vector<std::string> labels) {
  const std::vector<LabelledSpan> stretches = with_neighbours_merged(truth);
  std::vector<ClipScore> scores;
  Switching switching;
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const LabelledSpan& stretch = stretches[index];
    const std::span<const LabelledSpan> decisions = overlapping(decided, stretch);
    scores.push_back(score_stretch(stretch, decisions, labels));
    switching.seconds += stretch.end - stretch.start;
    if (index > 0 && stretches[index - 1].label != stretch.label) {
      follow_change(stretch, decisions, switching);
    }
    switching.false_switches += std::ranges::count_if(decisions, [&](const LabelledSpan& decision) {
      const bool is_first = &decision == &decided.front();
      return !is_first && decision.start >= stretch.start && decision.label != stretch.label;
    });
  }
  std::ranges::sort(switching.delays);
  return {std::move(labels), accuracy_of(scores), std::move(switching)};
}

}  // namespace earsim
