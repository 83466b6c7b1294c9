#include "firmware/host/scene/levels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "firmware/host/signal/cfx_math.hpp"
#include "isa/hear/routine.hpp"

namespace earsim::host {
namespace {

/// The first bin of each band, and the end of the last: 31 Hz to 6.5 kHz. Above that, recordings
/// differ more by their codec than by their scene.
constexpr std::array<std::size_t, kSceneBands + 1> kBandEdges = {
    1, 4, 8, 12, 16, 22, 28, 36, 44, 56, 68, 84, 104, 128, 152, 180, 208};
constexpr int kLeastSceneLevel = -3;
constexpr int kStepsToFullScale = 15;  ///< log2

std::size_t band_width(std::size_t band) { return kBandEdges[band + 1] - kBandEdges[band]; }

/// A band is the sum of its bins over this power of two: near enough their mean.
int band_shift(std::size_t band) { return std::bit_width(band_width(band) - 1); }

std::vector<double> scene_window() {
  std::vector<double> window(kSceneFrame);
  for (std::size_t index = 0; index < kSceneFrame; ++index) {
    window[index] = 0.5 - 0.5 * std::cos(2 * std::numbers::pi * (index + 1) / (kSceneFrame + 1));
  }
  return window;
}

struct SceneChip {
  SceneChip() {
    for (std::size_t band = 0; band < kSceneBands; ++band) {
      sums.push_back({"sum", {{"count", band_width(band)}, {"shift", -band_shift(band)}}});
    }
  }

  std::vector<Word24> hann = to_words(scene_window(), kFractionBits);
  hear::Routine window{"window", {{"count", kSceneFrame}}};
  hear::Routine fft{"fft", {{"size", kSceneFrame}}};
  hear::Routine magnitude{"magnitude", {{"count", kBandEdges.back() - 1}}};
  std::vector<hear::Routine> sums;
  hear::Routine log{"log",
                    {{"count", kSceneBands + kSceneBins},
                     {"shift", kStepsToFullScale},
                     {"floor", kLeastSceneLevel},
                     {"fraction", kSceneLevelBits}}};
};

}  // namespace

SceneLevels fixed_scene_levels(Samples frame) {
  static const SceneChip chip;
  std::array<Word24, kSceneBands + kSceneFrame + 2> words{};
  const std::span work = std::span(words).subspan(kSceneBands);
  Word24 exponent = 0;
  chip.window.run({{"input", frame}, {"coefficients", chip.hann}, {"output", work}});
  chip.fft.run({{"input", work}, {"output", work}, {"exponent", exponent}});
  chip.magnitude.run({{"input", work.subspan(2)}, {"output", work}});
  for (std::size_t band = 0; band < kSceneBands; ++band) {
    chip.sums[band].run({{"input", work.subspan(kBandEdges[band] - 1)}, {"output", words[band]}});
  }
  chip.log.run({{"input", words}, {"output", words}, {"exponent", exponent}});

  SceneLevels levels{};
  const Word24* word = words.data();
  for (double& level : levels.bands) level = to_real(*word++, kSceneLevelBits);
  for (double& level : levels.bins) level = to_real(*word++, kSceneLevelBits);
  return levels;
}

SceneLevels floating_scene_levels(Samples frame, RealSpectrum& transform) {
  static const std::vector<double> window = scene_window();
  std::array<double, kSceneFrame> windowed{};
  for (std::size_t index = 0; index < kSceneFrame; ++index) {
    windowed[index] = window[index] * frame[index] / (1 << (kFractionBits - kStepsToFullScale));
  }
  const std::span<const double> magnitudes = transform.magnitudes(windowed);
  const auto level = [](double magnitude) {
    return std::max<double>(std::log2(magnitude), kLeastSceneLevel);
  };
  SceneLevels levels{};
  for (std::size_t band = 0; band < kSceneBands; ++band) {
    const auto bins = magnitudes.subspan(kBandEdges[band], band_width(band));
    levels.bands[band] =
        level(std::accumulate(bins.begin(), bins.end(), 0.0) / (1 << band_shift(band)));
  }
  std::ranges::transform(magnitudes.subspan(1, kSceneBins), levels.bins.begin(), level);
  return levels;
}

}  // namespace earsim::host
