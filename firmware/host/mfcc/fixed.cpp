// Mirrors firmware/lib/mfcc/mel.asm and lifter_delta.asm.
#include <algorithm>

#include "firmware/host/mfcc/fixed_steps.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/signal/spectrum.hpp"

namespace earsim::host {
namespace {

void bin_on_cfx(const MfccTables& tables, FixedFrame& frame) {
  const bool power = tables.front_end.power_spectrum;
  auto weight = tables.mel_weights.begin();
  for (std::size_t channel = 0; channel < frame.mel.size(); ++channel) {
    Accumulator56 sum = 0;
    for (const Word24 magnitude :
         std::span(frame.magnitudes)
             .subspan(tables.mel_runs[2 * channel], tables.mel_runs[2 * channel + 1])) {
      const Accumulator56 term = fractional_product(magnitude, *weight++);
      sum += power ? fractional_product(magnitude, to_word(term)) : term;
    }
    const int shift = power ? normalising_shift(sum) : 0;
    frame.mel[channel] = power ? high_word(shifted(sum, shift)) : to_word(sum);
    frame.mel_scales[channel] = shift << kLogBits;
  }
}

void append_words(const std::vector<Word24>& words, int fraction_bits, ProbeValues& probe) {
  const double unit = to_real(1, fraction_bits);
  for (const Word24 word : words) probe.values.push_back(word * unit);
}

/// `liftered` holds all frames; those beyond either end repeat the nearest.
void append_features(const std::vector<Word24>& liftered, const MfccTables& tables,
                     ProbeValues& features) {
  const std::ptrdiff_t statics = tables.front_end.statics();
  const std::ptrdiff_t frames = std::ssize(liftered) / statics;
  const auto at = [&](std::ptrdiff_t frame, std::ptrdiff_t order) {
    return liftered[std::clamp<std::ptrdiff_t>(frame, 0, frames - 1) * statics + order];
  };
  std::vector<Word24> vector(features.width);
  for (std::ptrdiff_t frame = 0; frame < frames; ++frame) {
    for (std::ptrdiff_t order = 0; order < statics; ++order) {
      vector[order] = at(frame, order);
      Accumulator56 delta = 0;
      for (std::ptrdiff_t lag = 1; lag <= std::ssize(tables.deltas); ++lag) {
        delta += fractional_product(at(frame + lag, order) - at(frame - lag, order),
                                    tables.deltas[lag - 1]);
      }
      if (!tables.deltas.empty()) vector[statics + order] = to_word(delta);
    }
    append_words(vector, tables.feature_bits, features);
  }
}

}  // namespace

MfccStages fixed_mfcc(Samples samples, const MfccTables& tables) {
  const FrontEnd& front_end = tables.front_end;
  const auto steps =
      tables.placement == Placement::kCfxOnly ? cfx_steps(tables) : hear_steps(tables);
  const auto bin = tables.placement == Placement::kMelOnHear ? bin_on_hear : bin_on_cfx;
  const std::vector<Word24> channels(front_end.mel_channels);
  FixedFrame frame{.magnitudes = std::vector<Word24>(front_end.fft_size() / 2),
                   .mel = channels,
                   .mel_scales = channels,
                   .log_mel = channels,
                   .cepstra = std::vector<Word24>(front_end.statics())};
  MfccStages stages(front_end);
  std::vector<Word24> liftered;
  const std::size_t frames = frame_count(samples.size(), front_end.frame, front_end.hop);
  for (std::size_t index = 0; index < frames; ++index) {
    steps->spectrum(samples.subspan(index * front_end.hop), frame);
    bin(tables, frame);
    steps->cepstrum(frame);
    append_words(frame.log_mel, kLogBits, stages.log_mel);
    append_words(frame.cepstra, tables.cepstrum_bits, stages.cepstra);
    for (std::size_t order = 0; order < frame.cepstra.size(); ++order) {
      liftered.push_back(to_word(fractional_product(frame.cepstra[order], tables.lifter[order])));
    }
  }
  append_features(liftered, tables, stages.features);
  return stages;
}

}  // namespace earsim::host
