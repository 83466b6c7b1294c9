// Mirrors firmware/lib/mfcc/mel.asm and lifter_delta.asm.
#include <functional>
#include <utility>

#include "firmware/host/mfcc/delta_history.hpp"
#include "firmware/host/mfcc/fixed_steps.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/signal/frame_cutter.hpp"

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

class FixedMfcc : public MfccStream {
 public:
  explicit FixedMfcc(MfccTables tables) : tables_(std::move(tables)) {}

  MfccStages hear(Samples samples, Piece piece) override {
    MfccStages stages(front_end_, samples.size());
    cutter_.cut(samples, [&](Samples frame) { add_frame(frame, stages); });
    liftered_.release(piece, [&](const auto& at) { append_features(at, stages.features); });
    return stages;
  }

 private:
  void add_frame(Samples samples, MfccStages& stages) {
    steps_->spectrum(samples, frame_);
    bin_(frame_);
    steps_->cepstrum(frame_);
    append_reals(frame_.log_mel, kLogBits, stages.log_mel.values);
    append_reals(frame_.cepstra, tables_.cepstrum_bits, stages.cepstra.values);
    for (std::size_t order = 0; order < frame_.cepstra.size(); ++order) {
      liftered_.add(to_word(fractional_product(frame_.cepstra[order], tables_.lifter[order])));
    }
  }

  void append_features(const auto& at, ProbeValues& features) {
    const int statics = front_end_.statics();
    for (int order = 0; order < statics; ++order) {
      features_[order] = at(0)[order];
      Accumulator56 delta = 0;
      for (std::ptrdiff_t lag = 1; lag <= std::ssize(tables_.deltas); ++lag) {
        delta += fractional_product(at(lag)[order] - at(-lag)[order], tables_.deltas[lag - 1]);
      }
      if (!tables_.deltas.empty()) features_[statics + order] = to_word(delta);
    }
    append_reals(features_, tables_.feature_bits, features.values);
  }

  MfccTables tables_;
  const FrontEnd& front_end_ = tables_.front_end;
  std::unique_ptr<FixedSteps> steps_ =
      tables_.placement == Placement::kCfxOnly ? cfx_steps(tables_) : hear_steps(tables_);
  std::function<void(FixedFrame&)> bin_ = tables_.placement == Placement::kMelOnHear
                                              ? hear_binning(tables_)
                                              : std::bind_front(bin_on_cfx, std::cref(tables_));
  FrameCutter cutter_ = FrameCutter(front_end_.frame, front_end_.hop);
  FixedFrame frame_{front_end_};
  DeltaHistory<Word24> liftered_{front_end_};
  std::vector<Word24> features_ = std::vector<Word24>(front_end_.features());
};

}  // namespace

std::unique_ptr<MfccStream> fixed_mfcc_stream(const MfccTables& tables) {
  return std::make_unique<FixedMfcc>(tables);
}

}  // namespace earsim::host
