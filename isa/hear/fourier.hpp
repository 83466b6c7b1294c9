// HEAR's FFT datapath.
//
// The input is normalised into working words of 29 bits. Twiddle factors are Q23. A butterfly sums
// its products exactly, then rounds once to a working word whose scale allows for its growth, so
// nothing can overflow. Values are held in doubles at their true scale (see arithmetic.hpp).
#pragma once

#include <array>

#include "isa/fixed/word.hpp"

namespace earsim::hear {

inline constexpr int kMinTransform = 16;
inline constexpr int kMaxTransform = 1024;

/// The result of a transform: complex values, in units of the input's least bit.
struct Transformed {
  /// The spare words keep the arrays from sharing cache sets.
  static constexpr int kCapacity = kMaxTransform + 72;
  alignas(32) std::array<double, kCapacity> real;
  alignas(32) std::array<double, kCapacity> imaginary;
  /// Of complex values; a real signal is held as its even and odd samples. Zeros follow them, up to
  /// a multiple of four.
  int count;
};

/// `size` samples to `size` / 2 + 1 bins.
void real_fft(const Word24* samples, int size, Transformed& bins);
/// The reverse, times `size` / 2. The imaginary parts of the first and last bins are ignored.
void inverse_real_fft(const Word24* bins, int size, Transformed& samples);
void complex_fft(const Word24* values, int size, Transformed& bins);
/// The reverse, times `size`.
void inverse_complex_fft(const Word24* bins, int size, Transformed& values);

}  // namespace earsim::hear
