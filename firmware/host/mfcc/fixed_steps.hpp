// The steps of the fixed-point front end that HEAR does, or else the CFX in its own way.
#pragma once

#include <memory>
#include <vector>

#include "firmware/host/mfcc/tables.hpp"

namespace earsim::host {

/// A frame on its way through the front end.
struct FixedFrame {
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
  /// From the start of `samples` to magnitudes and exponent.
  virtual void spectrum(Samples samples, FixedFrame& frame) = 0;
  /// From mel and mel_scales to log_mel and cepstra.
  virtual void cepstrum(FixedFrame& frame) = 0;
};

/// `tables` must outlive the result.
std::unique_ptr<FixedSteps> hear_steps(const MfccTables& tables);
std::unique_ptr<FixedSteps> cfx_steps(const MfccTables& tables);

/// Mel binning as HEAR does it, which rounds halves another way than the CFX.
void bin_on_hear(const MfccTables& tables, FixedFrame& frame);

/// The CFX's `norm` of a value that is not negative: the left shift that brings it to 0.5 or more.
constexpr int normalising_shift(Accumulator56 value) {
  return 2 * kWordBits - 1 - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value)));
}

/// The CFX's `shift`: left, or right if `bits` is negative.
constexpr Accumulator56 shifted(Accumulator56 value, int bits) {
  return bits >= 0 ? value << bits : value >> -bits;
}

constexpr Word24 high_word(Accumulator56 value) { return wrap_word(value >> kWordBits); }

}  // namespace earsim::host
