#include "sim/run/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "firmware/host/signal/spectrum.hpp"
#include "sim/config/quantity.hpp"

namespace earsim {
namespace {

constexpr std::size_t kExcerptBlock = 4096;  ///< samples
constexpr std::size_t kMostExcerptBlocks = 16;
/// Two steps of a 16-bit file: dither, and nothing else.
constexpr double kSilentPeak = 2.5 / 32768;

/// Whether the spectrum falls off a cliff at half its width, as after resampling from half the
/// rate. Steep but natural spectra, such as a car's, fall much less between these close bands.
bool has_spectral_cliff(const std::vector<Word24>& samples) {
  constexpr int kSize = 128;
  constexpr double kCliff = 300;  // in power: 25 dB
  // Hamming's own side lobes would fill the upper band; those of its third power do not.
  std::vector<double> window = host::hamming_window(kSize);
  for (double& weight : window) weight = std::pow(weight, 3);
  host::RealSpectrum spectrum(kSize);
  std::vector<double> frame(kSize);
  double below = 0;
  double above = 0;
  for (std::size_t start = 0; start + kSize <= samples.size(); start += 4 * kSize) {
    for (int index = 0; index < kSize; ++index)
      frame[index] = window[index] * samples[start + index];
    const std::span<const double> bins = spectrum.magnitudes(frame);
    const auto power = [&](int first) {
      const auto band = bins.subspan(first, kSize / 16);
      return std::inner_product(band.begin(), band.end(), band.begin(), 0.0);
    };
    below += power(kSize * 10 / 64);  // 2.5 to 3.5 kHz, when sampling at 16 kHz
    above += power(kSize * 18 / 64);  // 4.5 to 5.5 kHz
  }
  return below > kCliff * above;
}

}  // namespace

std::size_t ExcerptTap::read(std::span<Word24> words) {
  const std::size_t count = source_.read(words);
  for (std::size_t done = 0; done < count;) {
    const std::size_t offset = position_ % kExcerptBlock;
    if (offset == 0 && excerpt_.size() == kMostExcerptBlocks * kExcerptBlock) {
      drop_every_other_block();
    }
    const std::size_t samples = std::min(kExcerptBlock - offset, (count - done) / channels_);
    if ((position_ / kExcerptBlock & (stride_ - 1)) == 0) {
      for (std::size_t index = 0; index < samples; ++index) {
        excerpt_.push_back(words[done + index * channels_]);
      }
    }
    position_ += samples;
    done += samples * channels_;
  }
  return count;
}

void ExcerptTap::drop_every_other_block() {
  for (std::size_t block = 1; block < kMostExcerptBlocks / 2; ++block) {
    std::copy_n(&excerpt_[2 * block * kExcerptBlock], kExcerptBlock,
                &excerpt_[block * kExcerptBlock]);
  }
  excerpt_.resize(excerpt_.size() / 2);
  stride_ *= 2;
}

std::vector<std::string> audio_warnings(const Design& design, const ExcerptTap& audio) {
  if (design.labels.empty()) return {};
  const AudioSummary summary = audio.summary();
  if (summary.peak <= kSilentPeak) return {"the audio is silent, so its class means nothing"};

  std::vector<std::string> warnings;
  const bool was_upsampled = summary.file_sample_rate < summary.sample_rate;
  if (was_upsampled || has_spectral_cliff(audio.excerpt())) {
    const double top_hz =
        was_upsampled ? summary.file_sample_rate / 2.0 : summary.sample_rate / 4.0;
    warnings.push_back(fmt::format(
        "the audio is narrow-band, with next to nothing above {}, and the firmware listens up to "
        "{}; a model trained on wide-band audio will do badly",
        format_quantity(top_hz, "Hz", 3), format_quantity(summary.sample_rate / 2.0, "Hz", 3)));
  }
  if (design.model != nullptr) {
    const auto why =
        design.model->unfamiliar(audio.excerpt(), firmware_parameters(design.settings));
    if (why) warnings.push_back("the audio is far from the model's training data: " + *why);
  }
  return warnings;
}

}  // namespace earsim
