#include "firmware/host/mfcc/front_end.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <type_traits>

#include "firmware/host/signal/spectrum.hpp"

namespace earsim::host {
namespace {

/// With the range in which the formulas and tables hold. A firmware may declare a narrower one.
template <typename Settings, typename Visitor>
void for_each_setting(Settings& front_end, const Visitor& visit) {
  constexpr double kNyquist = kMfccSampleRate / 2;
  constexpr int kLongestFrame = 4096;
  visit("mfcc", front_end.mfcc, 1, 255);
  visit("mel_channels", front_end.mel_channels, 2, 256);
  visit("low_frequency", front_end.low_frequency, 0, kNyquist);
  visit("high_frequency", front_end.high_frequency, 0, kNyquist);
  visit("preemphasis", front_end.preemphasis, 0, 1);
  visit("hamming", front_end.hamming, 0, 1);
  visit("power_spectrum", front_end.power_spectrum, 0, 1);
  visit("lifter", front_end.lifter, 0, 10'000);
  visit("delta_window", front_end.delta_window, 0, 256);
  visit("frame", front_end.frame, 16, kLongestFrame);
  visit("hop", front_end.hop, 1, kLongestFrame);
  visit("c0", front_end.c0, 0, 1);
}

double mel(double hertz) { return 1127 * std::log(1 + hertz / 700); }

/// HTK rounds each limit to a bin, and then leaves that bin out.
int limit_bin(const FrontEnd& front_end, double hertz) {
  return static_cast<int>(std::lround(hertz * front_end.fft_size() / kMfccSampleRate));
}

void check_consistent(const FrontEnd& front_end, const Place& place) {
  if (front_end.mfcc >= front_end.mel_channels) {
    throw InputError(place, fmt::format("{} cepstra need more than {} mel channels", front_end.mfcc,
                                        front_end.mel_channels));
  }
  if (front_end.hop > front_end.frame) {
    throw InputError(place,
                     fmt::format("the hop is {} samples; it must be from 1 to the frame's {}",
                                 front_end.hop, front_end.frame));
  }
  const int first_bin = limit_bin(front_end, front_end.low_frequency) + 1;
  if (first_bin >= limit_bin(front_end, front_end.high_frequency)) {
    throw InputError(place, fmt::format("no FFT bin lies between {} Hz and {} Hz; widen the band",
                                        front_end.low_frequency, front_end.high_frequency));
  }
}

}  // namespace

FrontEnd FrontEnd::from(const Parameters& parameters, const Place& place) {
  FrontEnd front_end;
  for_each_setting(front_end, [&](const char* name, auto& member, double least, double most) {
    using Member = std::remove_reference_t<decltype(member)>;
    const double value = parameter(parameters, name);
    const bool whole = std::is_integral_v<Member>;
    if (value < least || value > most || (whole && value != std::floor(value))) {
      throw InputError(
          place, fmt::format("the front end's '{}' is {}; it must be {}from {} to {}", name, value,
                             whole ? "a whole number " : "", least, most));
    }
    member = static_cast<Member>(value);
  });
  check_consistent(front_end, place);
  return front_end;
}

Parameters FrontEnd::parameters() const {
  Parameters values;
  for_each_setting(*this, [&](const char* name, double value, auto...) { values[name] = value; });
  return values;
}

std::string FrontEnd::parameter_kind() const {
  return fmt::format("MFCC{}{}", delta_window > 0 ? "_D" : "", c0 ? "_0" : "");
}

MelFilters mel_filters(const FrontEnd& front_end) {
  const int channels = front_end.mel_channels;
  MelFilters filters{limit_bin(front_end, front_end.low_frequency) + 1,
                     std::vector<int>(channels + 1)};
  const double lowest = mel(front_end.low_frequency);
  const double band_width = (mel(front_end.high_frequency) - lowest) / (channels + 1);
  for (int bin = filters.first_bin; bin < limit_bin(front_end, front_end.high_frequency); ++bin) {
    const double position =
        (mel(bin * kMfccSampleRate / front_end.fft_size()) - lowest) / band_width;
    const int band = static_cast<int>(position);
    ++filters.band_bins.at(band);
    filters.rising.push_back(position - band);
  }
  return filters;
}

std::vector<double> analysis_window(const FrontEnd& front_end) {
  return front_end.hamming ? hamming_window(front_end.frame)
                           : std::vector<double>(front_end.frame, 1);
}

std::vector<double> cosine_matrix(const FrontEnd& front_end) {
  const int channels = front_end.mel_channels;
  std::vector<double> matrix;
  for (int row = 0; row < front_end.statics(); ++row) {
    const int order = row < front_end.mfcc ? row + 1 : 0;
    for (int channel = 0; channel < channels; ++channel) {
      matrix.push_back(std::sqrt(2.0 / channels) *
                       std::cos(std::numbers::pi * order * (channel + 0.5) / channels));
    }
  }
  return matrix;
}

std::vector<double> lifter_weights(const FrontEnd& front_end) {
  std::vector<double> weights(front_end.statics(), 1);
  for (int order = 1; order <= front_end.mfcc && front_end.lifter > 0; ++order) {
    weights[order - 1] +=
        front_end.lifter / 2.0 * std::sin(std::numbers::pi * order / front_end.lifter);
  }
  return weights;
}

std::vector<double> delta_weights(const FrontEnd& front_end) {
  const int window = front_end.delta_window;
  const double twice_sum_of_squares = window * (window + 1) * (2 * window + 1) / 3.0;
  std::vector<double> weights;
  for (int lag = 1; lag <= window; ++lag) weights.push_back(lag / twice_sum_of_squares);
  return weights;
}

}  // namespace earsim::host
