// Which sound was heard when, and the label files of HTK and Audacity.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "firmware/host/decision.hpp"

namespace earsim {

/// A labelled stretch of audio, in seconds.
struct LabelledSpan {
  double start = 0;
  double end = 0;
  std::string label;

  bool operator==(const LabelledSpan&) const = default;
};

/// What a decision stands for: a label, "unknown", "silence", or "" for none.
std::string decision_label(int decision, const std::vector<std::string>& labels);

/// Reads either format, in order of time. Throws InputError, with the line.
std::vector<LabelledSpan> read_label_file(const std::string& path);

/// Removes the labels that are not among `classes`, and returns their names. Throws InputError,
/// naming `path`, if none is left.
std::vector<std::string> drop_other_labels(std::vector<LabelledSpan>& segments,
                                           const std::vector<std::string>& classes,
                                           const std::string& path);

/// The labels, cut off at the end of the audio. Throws InputError, naming `path`, if none is left.
std::vector<LabelledSpan> labels_within(std::vector<LabelledSpan> segments, double seconds,
                                        const std::string& path);

/// HTK's format if `path` ends in .lab or .rec, as its tools name them; otherwise Audacity's.
std::string label_file_text(const std::vector<LabelledSpan>& segments, const std::string& path);

}  // namespace earsim
