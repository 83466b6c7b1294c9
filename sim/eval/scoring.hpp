// The arithmetic of accuracy. Every mean is over classes, so that much audio of one class does not
// outweigh another; a frame with no decision, or "unknown", is wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/run/segments.hpp"

namespace earsim {

/// How much of a clip, in frames or seconds, got each decision.
struct ClipScore {
  std::string name;
  std::string origin;
  int truth = 0;
  std::vector<double> votes;  ///< for each label, then for no class

  double total() const;
  double accuracy() const;
  /// The index of the most votes.
  int majority() const;
};

/// The place in ClipScore::votes of a decision, by its name or its value. The last is for no class.
int vote_for(const std::string& label, const std::vector<std::string>& labels);
int vote_for(int decision, const std::vector<std::string>& labels);

struct ClassScore {
  int label = 0;
  std::size_t clips = 0;
  double frames = 0;
  double frame_accuracy = 0;
  double clip_accuracy = 0;
  std::vector<double> confusion;  ///< the share of its frames that went to each of the votes
};

struct Accuracy {
  double frame = 0;
  double clip = 0;
  std::vector<ClassScore> classes;  ///< those that have clips, by label
};
Accuracy accuracy_of(const std::vector<ClipScore>& clips);

struct Interval {
  double low = 0;
  double high = 0;
};
/// The middle 95% of the frame accuracies when each class's recordings are drawn again, with
/// replacement. Nothing if a class has a single recording, since its spread is then unknown.
std::optional<Interval> resampled_interval(const std::vector<ClipScore>& clips);

/// How decisions follow a stream whose class changes.
struct Switching {
  std::size_t changes = 0;  ///< of the true class
  std::size_t missed = 0;   ///< of those, how many were not followed before the next
  /// For each of the others, the seconds until the decision was right and stayed so, ascending.
  std::vector<double> delays;
  std::size_t false_switches = 0;  ///< changes of decision to anything but the true class
  double seconds = 0;

  /// The delay that this share of the followed changes stay within.
  std::optional<double> delay(double quantile) const;
  double false_switches_per_minute() const { return 60 * false_switches / seconds; }
};

struct StreamScore {
  std::vector<std::string> labels;
  Accuracy accuracy;  ///< by time
  Switching switching;
};

/// Compares decisions with true labels, both in order of time. Unlabelled time is not scored.
/// Every true label must be among `labels`.
StreamScore score_stream(const std::vector<LabelledSpan>& decided,
                         const std::vector<LabelledSpan>& truth, std::vector<std::string> labels);

}  // namespace earsim
