#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/signal/spectrum.hpp"

namespace earsim::host {
namespace {

/// Pre-emphasis restarts in each frame, as in HTK: the first sample is its own predecessor.
void shape_frame(Samples samples, double preemphasis, const std::vector<double>& window,
                 std::vector<double>& shaped) {
  constexpr double kToHtkScale = 1.0 / (1 << (kWordBits - kHtkSampleBits));
  double previous = samples[0];
  for (std::size_t index = 0; index < window.size(); ++index) {
    shaped[index] = (samples[index] - preemphasis * previous) * kToHtkScale * window[index];
    previous = samples[index];
  }
}

void append_log_mel(std::span<const double> magnitudes, const MelFilters& filters, bool power,
                    std::vector<double>& log_mel) {
  std::size_t bin = 0;
  double rising = 0;
  for (std::size_t band = 0; band < filters.band_bins.size(); ++band) {
    double channel = std::exchange(rising, 0);
    for (int left = filters.band_bins[band]; left > 0; --left, ++bin) {
      const double magnitude = magnitudes[filters.first_bin + bin];
      const double value = power ? magnitude * magnitude : magnitude;
      rising += value * filters.rising[bin];
      channel += value * (1 - filters.rising[bin]);
    }
    if (band > 0) log_mel.push_back(std::log2(std::max(channel, 1.0)));
  }
}

void append_cepstra(std::span<const double> log_mel, const std::vector<double>& cosines,
                    std::vector<double>& cepstra) {
  for (auto row = cosines.begin(); row != cosines.end(); row += std::ssize(log_mel)) {
    cepstra.push_back(std::numbers::ln2 *
                      std::inner_product(log_mel.begin(), log_mel.end(), row, 0.0));
  }
}

void lifter_and_deltas(const FrontEnd& front_end, MfccStages& stages) {
  const std::vector<double> lifter = lifter_weights(front_end);
  const std::vector<double> weights = delta_weights(front_end);
  const auto frames = static_cast<std::ptrdiff_t>(stages.cepstra.frames());
  const auto liftered = [&](std::ptrdiff_t frame, std::size_t order) {
    return lifter[order] *
           stages.cepstra.frame(std::clamp<std::ptrdiff_t>(frame, 0, frames - 1))[order];
  };
  for (std::ptrdiff_t frame = 0; frame < frames; ++frame) {
    for (std::size_t order = 0; order < lifter.size(); ++order) {
      stages.features.values.push_back(liftered(frame, order));
    }
    for (std::size_t order = 0; order < lifter.size() && !weights.empty(); ++order) {
      double delta = 0;
      for (int lag = 1; lag <= front_end.delta_window; ++lag) {
        delta += weights[lag - 1] * (liftered(frame + lag, order) - liftered(frame - lag, order));
      }
      stages.features.values.push_back(delta);
    }
  }
}

}  // namespace

MfccStages floating_mfcc(Samples samples, const FrontEnd& front_end) {
  const std::vector<double> window = analysis_window(front_end);
  const MelFilters filters = mel_filters(front_end);
  const std::vector<double> cosines = cosine_matrix(front_end);
  RealSpectrum spectrum(front_end.fft_size());
  std::vector<double> shaped(window.size());
  MfccStages stages(front_end);
  const std::size_t frames = frame_count(samples.size(), front_end.frame, front_end.hop);
  for (std::size_t frame = 0; frame < frames; ++frame) {
    shape_frame(samples.subspan(frame * front_end.hop), front_end.preemphasis, window, shaped);
    append_log_mel(spectrum.magnitudes(shaped), filters, front_end.power_spectrum,
                   stages.log_mel.values);
    append_cepstra(stages.log_mel.frame(frame), cosines, stages.cepstra.values);
  }
  lifter_and_deltas(front_end, stages);
  return stages;
}

}  // namespace earsim::host
