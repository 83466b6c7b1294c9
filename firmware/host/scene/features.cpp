#include "firmware/host/scene/features.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "firmware/host/scene/levels.hpp"
#include "firmware/host/signal/cfx_math.hpp"
#include "firmware/host/signal/frame_cutter.hpp"
#include "isa/hear/routine.hpp"

namespace earsim::host {
namespace {

constexpr std::size_t kModulations = 20;
constexpr std::size_t kTonalityStart = 30;
constexpr std::size_t kMeans = 58;  ///< the features that are means over the window
constexpr std::size_t kWindowBlocks = 8;
constexpr int kWindowFrames = kWindowBlocks * kSceneBlockFrames;
constexpr std::size_t kBandGroups = 5;
constexpr std::size_t kGroupBands = 3;
constexpr std::size_t kRipples = kSceneBins - 4;
constexpr std::array<std::size_t, 4> kRegionBins = {12, 18, 30, 36};
constexpr std::size_t kRippleFrames = 8;
constexpr std::size_t kFirstBeatLag = 6;
constexpr std::size_t kBeatLags = 32;
/// A frame with every band below this level is silent: white noise at about -87 dB of full scale.
constexpr double kSilentLevel = 4;
/// A frame: 6 dB a second.
constexpr double kFloorRise = 0x1p-5;
/// Added to the modulations and to the onsets' energy, so that a steady tone has features too.
constexpr double kLeastModulation = 0x1p-7;
constexpr double kLeastOnsetEnergy = 0x1p-12;

using BandValues = std::array<double, kSceneBands>;
using Ripple = std::array<double, kRipples>;

/// The statistics of one sound, from its first frame.
class SoundStatistics {
 public:
  SoundStatistics(const BandValues& first, Arithmetic arithmetic)
      : arithmetic_(arithmetic), previous_(first), fast_(first), slow_(first), floor_(first) {}

  /// True when a block is complete, and close_block() is due.
  bool add(const SceneLevels& levels) {
    next_sum_ = 0;
    add_beat(add_modulation(levels.bands));
    add_tonality(levels.bins);
    return frames_++ % kSceneBlockFrames == 0;
  }

  std::vector<double> close_block() {
    std::array<double, kMeans>& oldest = history_[frames_ / kSceneBlockFrames % kWindowBlocks];
    const double frames = std::min<std::size_t>(frames_, kWindowFrames);
    std::vector<double> features(kMeans);
    for (std::size_t index = 0; index < kMeans; ++index) {
      totals_[index] += block_[index] - oldest[index];
      // A quarter, because the network reads the Q14 word as Q16.
      features[index] = level(totals_[index] * store(kWindowFrames / frames, 17)) / 4;
    }
    oldest = std::exchange(block_, {});
    for (double& feature : std::span(features).first(kModulations)) {
      feature = logarithm(feature + kLeastModulation);
    }
    double peak = beat_[1];
    double size = 0;
    for (const double product : std::span(beat_).subspan(1)) {
      peak = std::max(peak, product);
      size += std::abs(product) / kBeatLags;
    }
    features.push_back(beat_share(peak));
    features.push_back(beat_share(size));
    return features;
  }

 private:
  double store(double value, int bits) const { return stored(value, bits, arithmetic_); }
  double level(double value) const { return store(value, kSceneLevelBits); }

  void add_to_sum(double value) {
    double& sum = block_[next_sum_++];
    sum = level(sum + value / kWindowFrames);
  }

  void add_groups(const auto& term) {
    for (std::size_t first = 0; first < kBandGroups * kGroupBands; first += kGroupBands) {
      add_to_sum(term(first) + term(first + 1) + term(first + 2));
    }
  }

  /// Returns the onset: the mean rise of the bands.
  double add_modulation(const BandValues& bands) {
    BandValues change{};
    BandValues swing{};
    double onset = 0;
    for (std::size_t band = 0; band < kSceneBands; ++band) {
      change[band] = bands[band] - std::exchange(previous_[band], bands[band]);
      fast_[band] = level(fast_[band] + 0.75 * (bands[band] - fast_[band]));
      slow_[band] = level(slow_[band] + 0.25 * (bands[band] - slow_[band]));
      floor_[band] = std::min(floor_[band] + kFloorRise, bands[band]);
      swing[band] = fast_[band] - slow_[band];
      onset += std::clamp(change[band], 0.0, 2.0) / kSceneBands;
    }
    add_groups([&](std::size_t band) { return std::abs(change[band]); });
    add_groups([&](std::size_t band) { return std::abs(swing[band]); });
    add_groups([&](std::size_t band) { return std::abs(change[band] - change[band + 1]); });
    add_groups([&](std::size_t band) { return std::abs(swing[band] - swing[band + 1]); });
    add_groups([&](std::size_t band) { return 8 * std::clamp(change[band], -0.5, 0.5); });
    add_groups([&](std::size_t band) { return std::max(1.5 + floor_[band] - bands[band], 0.0); });
    return onset;
  }

  void add_beat(double onset) {
    constexpr int kOnsetBits = 18;
    constexpr double kLargest = 1 - 0x1p-18;
    usual_onset_ = store(usual_onset_ + (onset - usual_onset_) / 8, kOnsetBits);
    std::shift_right(onsets_.begin(), onsets_.end(), 1);
    onsets_[0] = std::clamp(onset - usual_onset_, -kLargest, kLargest);
    for (std::size_t index = 0; index < beat_.size(); ++index) {
      const double product = onsets_[0] * onsets_[index == 0 ? 0 : kFirstBeatLag + index - 1];
      beat_[index] = store(beat_[index] + (product - beat_[index]) / 64, kFractionBits);
    }
  }

  /// `other` is the value that meets ripple[1]; each end of a ripple is only a neighbour.
  void add_products(const Ripple& ripple, const double* other) {
    const double* value = &ripple[1];
    for (const std::size_t bins : kRegionBins) {
      double sum = 0;
      for (std::size_t bin = 0; bin < bins; ++bin) sum += *value++ * *other++;
      add_to_sum(sum);
    }
  }

  void add_tonality(const std::array<double, kSceneBins>& bins) {
    Ripple ripple{};
    for (std::size_t bin = 0; bin < kRipples; ++bin) {
      ripple[bin] = std::clamp(bins[bin + 2] - (bins[bin] + bins[bin + 4]) / 2, -1.5, 1.5);
    }
    const auto earlier = [&](std::size_t lag) {
      return &ripples_[(frames_ - lag) % kRippleFrames][1];
    };
    for (const std::size_t lag : {1, 2, 4, 8}) add_products(ripple, earlier(lag));
    add_products(ripple, earlier(1) - 1);
    next_sum_ -= kRegionBins.size();
    add_products(ripple, earlier(1) + 1);
    add_products(ripple, &ripple[1]);
    add_products(ripple, &ripple[2]);
    ripples_[frames_ % kRippleFrames] = ripple;
  }

  double logarithm(double value) const {
    if (arithmetic_ == Arithmetic::kFloating) return std::log2(value);
    static const hear::Routine log("log", {{"count", 1}, {"shift", kFractionBits - kFeatureBits}});
    Word24 word = quantise(value, kFeatureBits);
    log.run({{"input", word}, {"output", word}});
    return to_real(word, kFeatureBits);
  }

  /// Four times the ratio to the onsets' energy, to be of a size with the other features.
  double beat_share(double value) const {
    const double energy = beat_[0] + kLeastOnsetEnergy;
    if (arithmetic_ == Arithmetic::kFloating) return 4 * std::clamp(value / energy, -1.0, 1.0);
    const auto wide = [](double real) { return static_cast<Accumulator56>(real * 0x1p47); };
    return store(4 * to_real(fixed_ratio(wide(value), wide(energy))), kFeatureBits);
  }

  Arithmetic arithmetic_;
  std::size_t frames_ = 0;
  BandValues previous_;
  BandValues fast_;
  BandValues slow_;
  BandValues floor_;
  std::array<Ripple, kRippleFrames> ripples_{};
  double usual_onset_ = 0;
  std::array<double, kFirstBeatLag + kBeatLags> onsets_{};  ///< the newest first
  std::array<double, 1 + kBeatLags> beat_{};                ///< lag 0, then from the first lag
  std::size_t next_sum_ = 0;
  std::array<double, kMeans> block_{};
  std::array<double, kMeans> totals_{};
  std::array<std::array<double, kMeans>, kWindowBlocks> history_{};
};

class SoundListener : public SceneListener {
 public:
  explicit SoundListener(Arithmetic arithmetic) : arithmetic_(arithmetic) {}

  std::vector<SceneStep> hear(Samples samples) override {
    std::vector<SceneStep> steps;
    cutter_.cut(samples, [&](Samples frame) {
      add(arithmetic_ == Arithmetic::kFixed ? fixed_scene_levels(frame)
                                            : floating_scene_levels(frame, transform_),
          steps);
      ++frames_;
    });
    return steps;
  }

  std::size_t frames_heard() const override { return frames_; }

 private:
  void add(const SceneLevels& levels, std::vector<SceneStep>& steps) {
    if (std::ranges::max(levels.bands) < kSilentLevel) {
      patience_ = std::max(patience_ - 1, 0);
      if (patience_ == 0) steps.push_back({frames_, SceneStep::Event::kSilence});
      return;
    }
    if (!sound_ || patience_ == 0) sound_.emplace(levels.bands, arithmetic_);
    patience_ = kWindowFrames;
    if (sound_->add(levels)) {
      steps.push_back({frames_, SceneStep::Event::kFeatures, sound_->close_block()});
    }
  }

  Arithmetic arithmetic_;
  FrameCutter cutter_{kSceneFrame, kSceneFrame};
  RealSpectrum transform_{kSceneFrame};
  std::size_t frames_ = 0;
  std::optional<SoundStatistics> sound_;
  /// A pause shorter than the window is passed over, since gated speech is still speech.
  int patience_ = 0;
};

}  // namespace

std::unique_ptr<SceneListener> scene_listener(Arithmetic arithmetic) {
  return std::make_unique<SoundListener>(arithmetic);
}

std::string scene_feature_name(std::size_t feature) {
  return feature < kTonalityStart ? "modulation" : feature < kMeans ? "tonality" : "beat";
}

}  // namespace earsim::host
