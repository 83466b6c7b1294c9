// The scene classifier's features: how the spectrum moved over the last second. All come from
// differences of logarithms, so neither the level nor a fixed filter changes them much.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// In a vector of features:
///    0..19  modulation: log2 of the mean size of the bands' change from frame to frame, of their
///           swing (1.5 to 8 Hz), and of the contrast of each between neighbouring bands; for five
///           groups of three bands
///   20..24  rise: the mean of the change, clipped; negative for sounds that start fast and fade
///   25..29  floor: how near the bands stay to their recent minimum; noise fills speech's gaps
///   30..57  tonality: the mean product of the spectrum's ripple with that of 1, 2, 4 and 8 frames
///           before, with the last frame's one bin off, with itself, and with itself one bin off;
///           for four regions
///   58, 59  beat: the peak and the mean size of the onsets' autocorrelation, from 0.2 to 1.2 s
inline constexpr std::size_t kSceneFeatures = 60;
/// Features come with the first frame of a sound, and then once a block.
inline constexpr int kSceneBlockFrames = 4;

struct SceneStep {
  enum class Event : std::uint8_t {
    kSilence,  ///< from this frame on. What was heard is forgotten
    kFeatures,
  };
  std::size_t frame;
  Event event;
  std::vector<double> features;
};

/// Takes a recording in pieces. With kFixed, bit for bit as firmware/lib/scene_features.asm.
class SceneListener {
 public:
  virtual ~SceneListener() = default;
  /// Frames count from the start of the recording.
  virtual std::vector<SceneStep> hear(Samples samples) = 0;
  virtual std::size_t frames_heard() const = 0;
};

std::unique_ptr<SceneListener> scene_listener(Arithmetic arithmetic);

/// Of a whole recording.
inline std::vector<SceneStep> scene_steps(Samples samples,
                                          Arithmetic arithmetic = Arithmetic::kFloating) {
  return scene_listener(arithmetic)->hear(samples);
}

std::string scene_feature_name(std::size_t feature);

/// A value as the CFX stores it. Sums and products of words are exact in a double, so this is all
/// that parts the fixed-point reference from the floating one.
inline double stored(double value, int fraction_bits, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::kFloating) return value;
  const double steps_in_one = 1 << fraction_bits;
  return std::floor(value * steps_in_one + 0.5) / steps_in_one;
}

}  // namespace earsim::host
