// The steps of the fixed-point front end that HEAR does, or else the CFX in its own way.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "firmware/host/mfcc/tables.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {

/// A frame on its way through the front end.
struct FixedFrame {
  explicit FixedFrame(const FrontEnd& front_end)
      : magnitudes(front_end.fft_size() / 2),
        mel(front_end.mel_channels),
        mel_scales(front_end.mel_channels),
        log_mel(front_end.mel_channels),
        cepstra(front_end.statics()) {}

  std::vector<Word24> magnitudes;  ///< times 2^exponent
  Word24 exponent = 0;
  std::vector<Word24> mel;
  std::vector<Word24> mel_scales;  ///< of a power spectrum: how far each channel was shifted up
  std::vector<Word24> log_mel;
  std::vector<Word24> cepstra;
};

class FixedSteps {
 public:
  virtual ~FixedSteps() = default;
  /// From a frame of audio to magnitudes and exponent.
  virtual void spectrum(Samples samples, FixedFrame& frame) = 0;
  /// From mel and mel_scales to log_mel and cepstra.
  virtual void cepstrum(FixedFrame& frame) = 0;
};

/// `tables` must outlive the result.
std::unique_ptr<FixedSteps> hear_steps(const MfccTables& tables);
std::unique_ptr<FixedSteps> cfx_steps(const MfccTables& tables);

/// Mel binning as HEAR does it, which rounds halves another way than the CFX.
std::function<void(FixedFrame&)> hear_binning(const MfccTables& tables);

constexpr Word24 high_word(Accumulator56 value) { return wrap_word(value >> kWordBits); }

}  // namespace earsim::host
