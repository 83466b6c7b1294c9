// Short-time spectra in double precision, for floating-point references and trainers.
#pragma once

#include <complex>
#include <span>
#include <vector>

namespace earsim::host {

/// The symmetric form: 0.54 - 0.46 cos(2 pi n / (size - 1)).
std::vector<double> hamming_window(int size);

/// The discrete Fourier transform of real frames, with no scaling.
class RealSpectrum {
 public:
  /// `size` is a power of two, at least 4.
  explicit RealSpectrum(int size);

  /// Magnitudes of bins 0 to size / 2 of `frame`, padded with zeros. Valid until the next call.
  std::span<const double> magnitudes(std::span<const double> frame);

 private:
  void transform_pairs();

  std::vector<std::complex<double>> twiddles_;  ///< exp(-2 pi i k / size)
  std::vector<std::size_t> reversed_;
  std::vector<std::complex<double>> pairs_;  ///< even samples as real parts, odd as imaginary
  std::vector<double> magnitudes_;
};

}  // namespace earsim::host
