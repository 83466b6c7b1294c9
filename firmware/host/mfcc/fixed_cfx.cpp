// Mirrors firmware/lib/mfcc/cfx_spectrum.asm and cfx_cepstrum.asm.
#include <cstdlib>
#include <tuple>

#include "firmware/host/mfcc/fixed_steps.hpp"

namespace earsim::host {
namespace {

/// The guard bits hold the sum of this many samples; those of a longer frame are shifted down.
constexpr int kMostSummed = 255;
constexpr int kLongFrameShift = 3;

struct FixedBin {
  Word24 real = 0;
  Word24 imaginary = 0;
};

/// centre + turned * twiddle and centre - turned * twiddle.
std::pair<FixedBin, FixedBin> butterfly(FixedBin centre, FixedBin turned, FixedBin twiddle) {
  const Accumulator56 real = fractional_product(turned.real, twiddle.real) -
                             fractional_product(turned.imaginary, twiddle.imaginary);
  const Accumulator56 imaginary = fractional_product(turned.imaginary, twiddle.real) +
                                  fractional_product(turned.real, twiddle.imaginary);
  const auto joined = [&](int sign) {
    return FixedBin{to_word(to_accumulator(centre.real) + sign * real),
                    to_word(to_accumulator(centre.imaginary) + sign * imaginary)};
  };
  return {joined(1), joined(-1)};
}

Accumulator56 on_line(const std::vector<Word24>& lines, Word24 argument) {
  const int line = argument >> (kFractionBits - kLineBits);
  return to_accumulator(lines[2 * line]) + fractional_product(lines[2 * line + 1], argument);
}

class CfxSteps : public FixedSteps {
 public:
  explicit CfxSteps(const MfccTables& tables) : tables_(tables) {}

  void spectrum(Samples samples, FixedFrame& frame) override {
    // No bin exceeds the sum of the samples' magnitudes. With that under 1/4, none overflows.
    const int shift = normalising_shift(shape(samples)) - 2;
    for (int pair = 0, place = 0; pair < points_; ++pair, place = next_reversed(place)) {
      bins_[place] = {to_word(shifted(to_accumulator(shaped_[2 * pair]), shift)),
                      to_word(shifted(to_accumulator(shaped_[2 * pair + 1]), shift))};
    }
    frame.exponent = -shift - 1;  // separate() doubles the bins
    transform();
    separate();
    for (int bin = 1; bin < points_; ++bin) frame.magnitudes[bin] = magnitude(bins_[bin]);
  }

  void cepstrum(FixedFrame& frame) override {
    const int channels = tables_.front_end.mel_channels;
    const int scale = tables_.front_end.power_spectrum ? 2 : 1;
    for (int channel = 0; channel < channels; ++channel) {
      const int shift = normalising_shift(to_accumulator(frame.mel[channel]));
      const std::int64_t whole = frame.exponent * scale + tables_.log_shift - shift;
      const Accumulator56 logarithm =
          on_line(tables_.log_lines, high_word(to_accumulator(frame.mel[channel]) << shift)) +
          (whole << (kLogBits + kWordBits)) - to_accumulator(frame.mel_scales[channel]);
      frame.log_mel[channel] = to_word(std::max<Accumulator56>(logarithm, 0));
    }
    for (std::size_t row = 0; row < frame.cepstra.size(); ++row) {
      Accumulator56 sum = 0;
      for (int channel = 0; channel < channels; ++channel) {
        sum +=
            fractional_product(frame.log_mel[channel], tables_.cosines[row * channels + channel]);
      }
      frame.cepstra[row] = to_word(shifted(sum, tables_.cepstrum_bits - kLogBits));
    }
  }

 private:
  /// Returns at least the sum of the shaped samples' magnitudes.
  Accumulator56 shape(Samples samples) {
    const int frame = tables_.front_end.frame;
    const int sum_shift = frame > kMostSummed ? kLongFrameShift : 0;
    Accumulator56 sum = to_accumulator(frame >> sum_shift);
    for (std::size_t index = 0; index < tables_.window.size(); ++index) {
      Accumulator56 value = fractional_product(samples[index], tables_.window[index]);
      if (index > 0 && !tables_.echo_window.empty()) {
        value += fractional_product(samples[index - 1], tables_.echo_window[index - 1]);
      }
      shaped_[index] = to_word(value);
      sum += std::abs(value) >> sum_shift;
    }
    return sum << sum_shift;
  }

  int next_reversed(int place) const {
    int bit = points_ / 2;
    for (; (place & bit) != 0; bit /= 2) place ^= bit;
    return place | bit;
  }

  FixedBin twiddle(int bin) const {
    return {tables_.twiddles[2 * bin], tables_.twiddles[2 * bin + 1]};
  }

  void transform() {
    for (int half = 1; half < points_; half *= 2) {
      for (int index = 0; index < half; ++index) {
        for (int upper = index; upper < points_; upper += 2 * half) {
          std::tie(bins_[upper], bins_[upper + half]) =
              butterfly(bins_[upper], bins_[upper + half], twiddle(index * points_ / half));
        }
      }
    }
  }

  /// Leaves twice each bin of the real signal; the upper half are conjugated.
  void separate() {
    for (int bin = 1; bin <= points_ / 2; ++bin) {
      const FixedBin low = bins_[bin];
      const FixedBin high = bins_[points_ - bin];
      std::tie(bins_[bin], bins_[points_ - bin]) =
          butterfly({low.real + high.real, low.imaginary - high.imaginary},
                    {low.imaginary + high.imaginary, high.real - low.real}, twiddle(bin));
    }
  }

  Word24 magnitude(FixedBin bin) const {
    const Accumulator56 power =
        fractional_product(bin.real, bin.real) + fractional_product(bin.imaginary, bin.imaginary);
    const int shift = normalising_shift(power) & ~1;
    return to_word(on_line(tables_.root_lines, high_word(power << shift)) >> (shift / 2));
  }

  const MfccTables& tables_;
  int points_ = tables_.front_end.fft_size() / 2;
  std::vector<Word24> shaped_ = std::vector<Word24>(tables_.front_end.fft_size());
  std::vector<FixedBin> bins_ = std::vector<FixedBin>(points_);
};

}  // namespace

std::unique_ptr<FixedSteps> cfx_steps(const MfccTables& tables) {
  return std::make_unique<CfxSteps>(tables);
}

}  // namespace earsim::host
