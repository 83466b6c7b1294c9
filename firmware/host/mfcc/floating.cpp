#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "firmware/host/mfcc/delta_history.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/signal/frame_cutter.hpp"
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

class FloatingMfcc : public MfccStream {
 public:
  explicit FloatingMfcc(const FrontEnd& front_end) : front_end_(front_end) {}

  MfccStages hear(Samples samples, Piece piece) override {
    MfccStages stages(front_end_, samples.size());
    cutter_.cut(samples, [&](Samples frame) { add_frame(frame, stages); });
    liftered_.release(piece, [&](const auto& at) { append_features(at, stages.features.values); });
    return stages;
  }

 private:
  void add_frame(Samples samples, MfccStages& stages) {
    shape_frame(samples, front_end_.preemphasis, window_, shaped_);
    append_log_mel(spectrum_.magnitudes(shaped_), filters_, front_end_.power_spectrum,
                   stages.log_mel.values);
    const auto log_mel = std::span(stages.log_mel.values).last(stages.log_mel.width);
    for (std::size_t order = 0; order < lifter_.size(); ++order) {
      const double* row = &cosines_[order * log_mel.size()];
      const double cepstrum =
          std::numbers::ln2 * std::inner_product(log_mel.begin(), log_mel.end(), row, 0.0);
      stages.cepstra.values.push_back(cepstrum);
      liftered_.add(lifter_[order] * cepstrum);
    }
  }

  void append_features(const auto& at, std::vector<double>& features) const {
    features.insert(features.end(), at(0), at(0) + lifter_.size());
    for (std::size_t order = 0; order < lifter_.size() && !deltas_.empty(); ++order) {
      double delta = 0;
      for (int lag = 1; lag <= front_end_.delta_window; ++lag) {
        delta += deltas_[lag - 1] * (at(lag)[order] - at(-lag)[order]);
      }
      features.push_back(delta);
    }
  }

  FrontEnd front_end_;
  std::vector<double> window_ = analysis_window(front_end_);
  MelFilters filters_ = mel_filters(front_end_);
  std::vector<double> cosines_ = cosine_matrix(front_end_);
  std::vector<double> lifter_ = lifter_weights(front_end_);
  std::vector<double> deltas_ = delta_weights(front_end_);
  FrameCutter cutter_ = FrameCutter(front_end_.frame, front_end_.hop);
  std::vector<double> shaped_ = std::vector<double>(window_.size());
  RealSpectrum spectrum_{front_end_.fft_size()};
  DeltaHistory<double> liftered_{front_end_};
};

}  // namespace

std::unique_ptr<MfccStream> floating_mfcc_stream(const FrontEnd& front_end) {
  return std::make_unique<FloatingMfcc>(front_end);
}

}  // namespace earsim::host
