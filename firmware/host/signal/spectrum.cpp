#include "firmware/host/signal/spectrum.hpp"

#include <cmath>
#include <numbers>

namespace earsim::host {
namespace {

/// std::complex's own product checks for infinities, which makes it several times slower.
std::complex<double> rotate(std::complex<double> value, std::complex<double> by) {
  return {value.real() * by.real() - value.imag() * by.imag(),
          value.real() * by.imag() + value.imag() * by.real()};
}

}  // namespace

std::vector<double> hamming_window(int size) {
  std::vector<double> window(size);
  for (int index = 0; index < size; ++index) {
    window[index] = 0.54 - 0.46 * std::cos(2 * std::numbers::pi * index / (size - 1));
  }
  return window;
}

RealSpectrum::RealSpectrum(int size)
    : reversed_(size / 2), pairs_(size / 2), magnitudes_(size / 2 + 1) {
  for (int bin = 0; bin <= size / 2; ++bin) {
    twiddles_.push_back(std::polar(1.0, -2 * std::numbers::pi * bin / size));
  }
  for (std::size_t index = 1; index < reversed_.size(); ++index) {
    reversed_[index] = reversed_[index / 2] / 2 + (index % 2) * reversed_.size() / 2;
  }
}

void RealSpectrum::transform_pairs() {
  const std::size_t count = pairs_.size();
  for (std::size_t half = 1; half < count; half *= 2) {
    const std::size_t stride = count / half;
    for (std::size_t first = 0; first < count; first += 2 * half) {
      for (std::size_t index = 0; index < half; ++index) {
        const auto turned = rotate(pairs_[first + half + index], twiddles_[index * stride]);
        pairs_[first + half + index] = pairs_[first + index] - turned;
        pairs_[first + index] += turned;
      }
    }
  }
}

std::span<const double> RealSpectrum::magnitudes(std::span<const double> frame) {
  const std::size_t count = pairs_.size();
  const auto sample = [&](std::size_t index) { return index < frame.size() ? frame[index] : 0; };
  for (std::size_t index = 0; index < count; ++index) {
    pairs_[reversed_[index]] = {sample(2 * index), sample(2 * index + 1)};
  }
  transform_pairs();
  // The spectra of the even and the odd samples are separated by their symmetry, and then joined.
  for (std::size_t bin = 0; bin <= count; ++bin) {
    const auto value = pairs_[bin & (count - 1)];
    const auto mirror = std::conj(pairs_[(count - bin) & (count - 1)]);
    const auto odd = rotate(value - mirror, twiddles_[bin]);
    const double real = value.real() + mirror.real() + odd.imag();
    const double imaginary = value.imag() + mirror.imag() - odd.real();
    magnitudes_[bin] = 0.5 * std::sqrt(real * real + imaginary * imaginary);
  }
  return magnitudes_;
}

}  // namespace earsim::host
