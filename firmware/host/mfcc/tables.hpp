// The front end's coefficients and formats, as the routines in firmware/lib/mfcc take them.
#pragma once

#include <cstdint>
#include <vector>

#include "firmware/host/mfcc/front_end.hpp"

namespace earsim::host {

/// Which core does what; the choices of the firmware parameter `placement`, in their order.
enum class Placement : std::uint8_t { kDualCore, kMelOnHear, kCfxOnly };

inline constexpr int kLogBits = 16;  ///< fraction bits of the logarithms
/// The CFX approximates a function on 0..1 by 2^kLineBits straight lines.
inline constexpr int kLineBits = 6;

/// The most fraction bits with which a word still holds numbers up to `magnitude`.
int fraction_bits_for(double magnitude);

struct MfccTables {
  /// Throws InputError if the placement cannot compute this front end.
  MfccTables(const FrontEnd& settings, Placement where);

  void add_to(ModelData& data) const;

  FrontEnd front_end;
  Placement placement;

  /// With pre-emphasis, a shaped sample is window[n] x[n] + echo_window[n - 1] x[n - 1], halved.
  std::vector<Word24> window;
  std::vector<Word24> echo_window;

  /// The filters channel by channel: first bin and bin count, then all the weights.
  std::vector<Word24> mel_runs;
  std::vector<Word24> mel_weights;
  /// Weights are scaled down by this many bits, so that no channel can overflow.
  int mel_shift = 0;
  /// Added to log2 of a channel, to undo all scaling and reach HTK's.
  int log_shift = 0;

  // Formats are chosen so that no audio can overflow them, and so that a feature less a mean fits.
  int cepstrum_bits = 0;
  int feature_bits = 0;
  std::vector<Word24> cosines;  ///< times ln 2, since the chip's logarithm is to base 2
  std::vector<Word24> lifter;
  std::vector<Word24> deltas;

  // For a chip without HEAR.
  std::vector<Word24> twiddles;    ///< cosine and sine of -2 pi k / fft_size, up to half a turn
  std::vector<Word24> root_lines;  ///< intercept and slope of each line
  std::vector<Word24> log_lines;
};

}  // namespace earsim::host
