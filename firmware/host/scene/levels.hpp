// HEAR's part of the scene classifier: from a frame of audio to logarithms of its spectrum.
#pragma once

#include <array>

#include "firmware/host/model_kind.hpp"
#include "firmware/host/signal/spectrum.hpp"

namespace earsim::host {

/// 32 ms at 16 kHz: long enough to resolve harmonics. Frames do not overlap.
inline constexpr std::size_t kSceneFrame = 512;
inline constexpr std::size_t kSceneBands = 16;
/// Bins 1 to 102 (3.2 kHz), where voices and instruments have their clear harmonics.
inline constexpr std::size_t kSceneBins = 102;
inline constexpr int kSceneLevelBits = 14;

/// log2 of magnitudes, in steps of 16-bit audio.
struct SceneLevels {
  std::array<double, kSceneBands> bands;
  std::array<double, kSceneBins> bins;
};

SceneLevels fixed_scene_levels(Samples frame);
SceneLevels floating_scene_levels(Samples frame, RealSpectrum& transform);

}  // namespace earsim::host
