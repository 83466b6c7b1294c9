#include "firmware/host/kates/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "firmware/host/signal/cfx_math.hpp"
#include "firmware/host/signal/spectrum.hpp"

namespace earsim::host {
namespace {

/// One step of 16-bit audio. Magnitudes are floored here, so that silence has a logarithm.
constexpr double kLeastKatesMagnitude = 0x1p-15;

/// Fits a line to log2 magnitude against log2 bin, weighting bin k by 1/k so that every octave
/// counts alike. `spectrum` starts at bin 1.
double fitted_slope(std::span<const double> spectrum, int first, int last) {
  double weights = 0;
  double centre = 0;
  for (int bin = first; bin <= last; ++bin) {
    weights += 1.0 / bin;
    centre += std::log2(bin) / bin;
  }
  centre /= weights;
  double covariance = 0;
  double variance = 0;
  for (int bin = first; bin <= last; ++bin) {
    const double octaves = std::log2(bin) - centre;
    covariance += octaves / bin * std::log2(spectrum[bin - 1]);
    variance += octaves / bin * octaves;
  }
  return kDecibelsPerDoubling *
         std::clamp<double>(covariance / variance, -kKatesSteepest, kKatesSteepest);
}

double envelope_modulation(std::span<const double> envelope) {
  const double mean = std::accumulate(envelope.begin(), envelope.end(), 0.0) / envelope.size();
  double variance = 0;
  for (const double value : envelope) variance += (value - mean) * (value - mean) / envelope.size();
  return mean / std::max(std::sqrt(variance), mean / kKatesLargestModulation);
}

std::vector<double> floating_kates_block(Samples block, RealSpectrum& transform) {
  static const std::vector<double> window = hamming_window(kKatesFrame);
  std::array<double, kKatesBins> spectrum{};
  std::array<double, kKatesSpectra> envelope{};
  std::array<double, kKatesFrame> frame{};
  for (std::size_t segment = 0; segment < kKatesSpectra; ++segment) {
    for (std::size_t index = 0; index < kKatesFrame; ++index) {
      frame[index] = window[index] * block[segment * kKatesHop + index] * 0x1p-23;
    }
    const std::span<const double> magnitudes = transform.magnitudes(frame).subspan(1);
    for (std::size_t index = 0; index < kKatesBins; ++index) {
      spectrum[index] += magnitudes[index] / kKatesSpectra;
      envelope[segment] += magnitudes[index] / kKatesBins;
    }
    envelope[segment] = std::max(envelope[segment], kLeastKatesMagnitude);
  }
  double total = 0;
  double by_octave = 0;
  for (std::size_t index = 0; index < kKatesBins; ++index) {
    spectrum[index] = std::max(spectrum[index], kLeastKatesMagnitude);
    total += spectrum[index];
    by_octave += spectrum[index] / (index + 1);
  }
  const double mean_bin = total / by_octave;
  const int split = std::clamp<int>(mean_bin, kKatesLeastBins, kKatesBins - kKatesLeastBins);
  return {std::log2(mean_bin), fitted_slope(spectrum, 1, split),
          fitted_slope(spectrum, split + 1, kKatesBins), std::log2(envelope_modulation(envelope))};
}

}  // namespace

std::vector<double> kates_features(Samples samples, Arithmetic arithmetic) {
  RealSpectrum transform(kKatesFrame);
  std::vector<double> features;
  for (; samples.size() >= kKatesBlockSamples; samples = samples.subspan(kKatesBlockSamples)) {
    const std::vector<double> block = arithmetic == Arithmetic::kFixed
                                          ? to_reals(fixed_kates_block(samples), kFeatureBits)
                                          : floating_kates_block(samples, transform);
    features.append_range(block);
  }
  return features;
}

std::string kates_feature_name(std::size_t feature) {
  return std::array{"mean frequency", "low-frequency slope", "high-frequency slope",
                    "envelope modulation"}[feature];
}

}  // namespace earsim::host
