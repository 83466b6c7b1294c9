// The model kind `scene`: a network on the scene features, with an output for each class and a last
// one for speech in noise, each smoothed over time.
#pragma once

#include <span>
#include <vector>

#include "firmware/host/network/network.hpp"
#include "firmware/host/scene/features.hpp"

namespace earsim::host {

struct SceneClassifier {
  Network network;
  double smoothing_seconds = 0;  ///< the time constant

  /// The probes `features`, `scores` and `speech_in_noise`, and the decisions, for every frame of a
  /// recording, in floating point.
  Reference reference(std::span<const SceneStep> steps, std::size_t frames) const;
  /// The share of the way to the newest output that a score moves each block, as a Q23 word.
  Word24 smoothing_gain() const;
};

/// Where `speech_in_noise` is among the probes.
inline constexpr std::size_t kSpeechInNoiseProbe = 2;

TrainedModel train_scene(const Training& training);

ModelKind scene_kind();

}  // namespace earsim::host
