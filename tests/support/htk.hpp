// HTK's own outputs in ../shared/htk, to compare with.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::test {

inline constexpr std::array kHtkClips = {"speech_1", "speech_2", "music_1",  "music_2", "car_1",
                                         "car_2",    "babble_1", "babble_2", "scene"};

/// A run of HVite over all the clips.
struct HviteRun {
  std::string name;
  std::string model;
  int mfcc;
  int penalty;

  std::string model_path() const;
  std::string config_path() const;
  /// The class that HVite held at each frame.
  std::vector<std::string> decisions(const std::string& clip) const;
};

const std::vector<HviteRun>& hvite_runs();

std::string htk_clip_path(const std::string& clip);
/// HCopy's output for a clip with one of the configurations, frame after frame.
std::vector<double> hcopy_features(const std::string& clip, const std::string& config);

host::File file_at(const std::string& path);
/// At 16 kHz.
std::vector<Word24> samples_of(const std::string& path);

/// Both throw if the sizes differ, or are 0.
double rms_difference(std::span<const double> left, std::span<const double> right);
double share_agreeing(const std::vector<int>& decisions, const std::vector<std::string>& labels,
                      const std::vector<std::string>& expected);

}  // namespace earsim::test
