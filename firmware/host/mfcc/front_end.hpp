// The MFCC front end's settings, and the coefficients that follow from them. The formulas are
// those of HTK's HCopy, so that its models run unchanged.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

inline constexpr double kMfccSampleRate = 16000;
/// HTK takes samples as 16-bit integers, and floors each channel at 1 on that scale.
inline constexpr int kHtkSampleBits = 16;

/// Each member is the firmware parameter of its name; firmware/hmm/firmware.yaml describes them.
struct FrontEnd {
  int mfcc = 4;
  int mel_channels = 18;
  double low_frequency = 0;                     ///< Hz
  double high_frequency = kMfccSampleRate / 2;  ///< Hz
  double preemphasis = 0;
  bool hamming = true;
  bool power_spectrum = false;
  int lifter = 22;
  int delta_window = 2;  ///< frames on each side; 0 for no deltas
  int frame = 128;
  int hop = 64;
  bool c0 = false;

  /// Throws InputError, at `place`, if values are out of range or contradict one another.
  static FrontEnd from(const Parameters& parameters, const Place& place = {"firmware parameters"});
  Parameters parameters() const;

  int fft_size() const { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(frame))); }
  int statics() const { return mfcc + (c0 ? 1 : 0); }
  int features() const { return statics() * (delta_window > 0 ? 2 : 1); }
  /// HTK's name for the vectors, such as "MFCC_D".
  std::string parameter_kind() const;
};

/// The triangular filters. They overlap by half, so the frequency axis falls into mel_channels + 1
/// bands: a bin in band B rises into channel B and falls out of channel B - 1, counting from 0.
struct MelFilters {
  int first_bin = 0;
  std::vector<int> band_bins;  ///< how many bins each band has; some may have none
  std::vector<double> rising;  ///< for each bin from first_bin on; it falls by 1 - rising
};

MelFilters mel_filters(const FrontEnd& front_end);
std::vector<double> analysis_window(const FrontEnd& front_end);
/// statics() rows of mel_channels weights: c1 and up, then c0.
std::vector<double> cosine_matrix(const FrontEnd& front_end);
/// One factor for each of statics().
std::vector<double> lifter_weights(const FrontEnd& front_end);
/// For K from 1 to delta_window, the weight of (frame T + K) - (frame T - K).
std::vector<double> delta_weights(const FrontEnd& front_end);

}  // namespace earsim::host
