// firmware/lib/kates.asm, step for step. The formats are explained there.
#include <algorithm>
#include <array>
#include <cmath>

#include "firmware/host/kates/features.hpp"
#include "firmware/host/signal/cfx_math.hpp"
#include "firmware/host/signal/spectrum.hpp"
#include "isa/hear/routine.hpp"

namespace earsim::host {
namespace {

constexpr int kKatesSumShift = 13;
/// One step of 16-bit audio, in the units of the sums.
constexpr Accumulator56 kKatesUnit = Accumulator56{1} << (47 - 15 - kKatesSumShift);
constexpr int kOctaveBits = 20;

struct KatesChip {
  KatesChip() {
    for (std::size_t bin = 1; bin <= kKatesBins; ++bin) {
      weights.push_back(quantise(1.0 / bin));
      octaves.push_back(quantise(std::log2(bin), kOctaveBits));
    }
  }

  std::vector<Word24> hamming = to_words(hamming_window(kKatesFrame), kFractionBits);
  std::vector<Word24> weights;
  std::vector<Word24> octaves;
  hear::Routine window{"window", {{"count", kKatesFrame}}};
  hear::Routine fft{"fft", {{"size", kKatesFrame}}};
  hear::Routine magnitude{"magnitude", {{"count", kKatesBins}}};
  hear::Routine sum{"sum", {{"count", kKatesBins}, {"shift", -6}}};
  hear::Routine dot{"dot", {{"count", kKatesBins}, {"shift", -3}}};
  hear::Routine mean{"mean", {{"count", kKatesSpectra}}};
  hear::Routine variance{"variance", {{"count", kKatesSpectra}}};
  hear::Routine log{"log", {{"count", kKatesBins + 4}, {"floor", -24}}};
};

struct KatesSums {
  std::array<Accumulator56, kKatesBins> spectrum{};
  std::array<Accumulator56, kKatesSpectra> envelope{};
};

KatesSums sum_spectra(const KatesChip& chip, Samples block) {
  KatesSums sums;
  std::array<Word24, kKatesFrame + 2> work{};
  Word24 exponent = 0;
  for (std::size_t segment = 0; segment < kKatesSpectra; ++segment) {
    chip.window.run({{"input", block.subspan(segment * kKatesHop)},
                     {"coefficients", chip.hamming},
                     {"output", work}});
    chip.fft.run({{"input", work}, {"output", work}, {"exponent", exponent}});
    chip.magnitude.run({{"input", std::span(work).subspan(2)}, {"output", work}});
    for (std::size_t index = 0; index < kKatesBins; ++index) {
      const Accumulator56 value = shifted(to_accumulator(work[index]), exponent - kKatesSumShift);
      sums.spectrum[index] += value;
      sums.envelope[segment] += value;
    }
  }
  return sums;
}

std::vector<Word24> normalised_sums(std::span<const Accumulator56> sums, Accumulator56 least) {
  const int shift = normalising_shift(std::max(std::ranges::max(sums), least));
  std::vector<Word24> words;
  for (const Accumulator56 sum : sums) {
    words.push_back(shifted(std::max(sum, least), shift) >> kWordBits);
  }
  return words;
}

Word24 fixed_slope(const KatesChip& chip, std::span<const Word24> levels, std::size_t first,
                   std::size_t end) {
  Accumulator56 moment = 0;
  Accumulator56 weights = 0;
  for (std::size_t index = first; index < end; ++index) {
    moment += fractional_product(chip.octaves[index], chip.weights[index]);
    weights += to_accumulator(chip.weights[index]);
  }
  const Word24 centre = fixed_ratio(moment, weights);
  Accumulator56 covariance = 0;
  Accumulator56 variance = 0;
  for (std::size_t index = first; index < end; ++index) {
    const Word24 distance = chip.octaves[index] - centre;
    const Word24 weighted = to_word(fractional_product(distance, chip.weights[index]) << 1);
    covariance += fractional_product(weighted, levels[index]);
    variance += fractional_product(weighted, distance);
  }
  const Word24 scale = quantise(kDecibelsPerDoubling * kKatesSteepest, kFeatureBits);
  return to_word(fractional_product(fixed_ratio(covariance, variance), scale));
}

}  // namespace

std::vector<Word24> fixed_kates_block(Samples block) {
  static const KatesChip chip;
  const KatesSums sums = sum_spectra(chip, block);
  const std::vector<Word24> envelope = normalised_sums(sums.envelope, kKatesBins * kKatesUnit);
  std::vector<Word24> levels = normalised_sums(sums.spectrum, kKatesSpectra * kKatesUnit);
  levels.resize(kKatesBins + 4);
  Word24& total = levels[kKatesBins];
  Word24& by_octave = levels[kKatesBins + 1];
  Word24& mean = levels[kKatesBins + 2];
  Word24& variance = levels[kKatesBins + 3];
  chip.sum.run({{"input", levels}, {"output", total}});
  chip.dot.run({{"input", levels}, {"other", chip.weights}, {"output", by_octave}});
  chip.mean.run({{"input", envelope}, {"output", mean}});
  chip.variance.run({{"input", envelope}, {"output", variance}});
  chip.log.run({{"input", levels}, {"output", levels}});

  const Word24 mean_octave = total - by_octave + (3 << kFeatureBits);
  std::size_t split = kKatesLeastBins;
  while (split < kKatesBins - kKatesLeastBins &&
         chip.octaves[split] <= mean_octave << (kOctaveBits - kFeatureBits)) {
    ++split;
  }
  const Word24 modulation = to_word(to_accumulator(mean) - (to_accumulator(variance) >> 1));
  return {mean_octave, fixed_slope(chip, levels, 0, split),
          fixed_slope(chip, levels, split, kKatesBins),
          std::min(modulation, quantise(std::log2(kKatesLargestModulation), kFeatureBits))};
}

}  // namespace earsim::host
