#include "firmware/host/mfcc/tables.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace earsim::host {
namespace {

/// The FFT leaves both parts of every bin under 0.5.
constexpr double kLargestMagnitude = 0.7072;
/// Leaves room for the difference of two full-scale samples.
constexpr double kJustUnderHalf = 0.5 - 0x1p-22;

std::vector<Word24> words_of(const std::vector<double>& values, double factor = 1,
                             int fraction_bits = kFractionBits) {
  std::vector<Word24> words;
  words.reserve(values.size());
  for (const double value : values) words.push_back(quantise(value * factor, fraction_bits));
  return words;
}

void quantise_window(MfccTables& tables) {
  std::vector<double> window = analysis_window(tables.front_end);
  const double preemphasis = tables.front_end.preemphasis;
  if (preemphasis != 0) {
    tables.echo_window =
        words_of({window.begin() + 1, window.end()}, -preemphasis * kJustUnderHalf);
    window[0] *= 1 - preemphasis;
  }
  tables.window = words_of(window, preemphasis != 0 ? kJustUnderHalf : 1);
}

/// The most bins that any one channel covers.
int widest_channel(const MelFilters& filters) {
  int widest = 0;
  for (std::size_t band = 1; band < filters.band_bins.size(); ++band) {
    widest = std::max(widest, filters.band_bins[band - 1] + filters.band_bins[band]);
  }
  return widest;
}

/// A triangle sampled at N points has an area of at most this.
double largest_gain(const MelFilters& filters) { return widest_channel(filters) / 2.0 + 1; }

/// A falling weight is exactly full height less the rising one, which the tuned routine relies on.
void quantise_filters(const MelFilters& filters, MfccTables& tables) {
  const bool power = tables.front_end.power_spectrum;
  // Power is summed in the accumulator's guard bits and normalised, so it needs no room here.
  const int room = kFractionBits - fraction_bits_for(kLargestMagnitude * largest_gain(filters));
  tables.mel_shift = power ? 1 : std::max(room, 1);
  const Word24 height = 1 << (kFractionBits - tables.mel_shift);
  const std::vector<Word24> rising = words_of(filters.rising, 1, kFractionBits - tables.mel_shift);
  int first = 0;
  for (int channel = 0; channel < tables.front_end.mel_channels; ++channel) {
    const int peak = first + filters.band_bins[channel];
    const int end = peak + filters.band_bins[channel + 1];
    tables.mel_runs.insert(tables.mel_runs.end(), {filters.first_bin + first, end - first});
    for (int bin = first; bin < end; ++bin) {
      tables.mel_weights.push_back(bin < peak ? rising[bin] : height - rising[bin]);
    }
    first = peak;
  }
  const int input_shift = kHtkSampleBits - 1 + (tables.echo_window.empty() ? 0 : 1);
  tables.log_shift = input_shift * (power ? 2 : 1) + tables.mel_shift;
}

/// The largest log2 of a channel that any audio gives. The least is 0.
double largest_log(const FrontEnd& front_end, const MelFilters& filters) {
  const std::vector<double> window = analysis_window(front_end);
  const double gain =
      std::accumulate(window.begin(), window.end(), 0.0) * (1 + front_end.preemphasis);
  return (kHtkSampleBits - 1 + std::log2(gain)) * (front_end.power_spectrum ? 2 : 1) +
         std::log2(largest_gain(filters));
}

void quantise_cepstra(double log_limit, MfccTables& tables) {
  const std::vector<double> cosines = cosine_matrix(tables.front_end);
  const std::vector<double> lifter = lifter_weights(tables.front_end);
  const std::size_t channels = tables.front_end.mel_channels;
  double cepstrum_limit = 0;
  double lifter_limit = 0;
  double feature_limit = 0;
  for (std::size_t row = 0; row < lifter.size(); ++row) {
    // A row of cosines adds up to 0 or more, so its positive part is the larger.
    double limit = 0;
    for (const double cosine : std::span(cosines).subspan(row * channels, channels)) {
      limit += std::max(cosine, 0.0) * std::numbers::ln2 * log_limit;
    }
    cepstrum_limit = std::max(cepstrum_limit, limit);
    lifter_limit = std::max(lifter_limit, std::abs(lifter[row]));
    feature_limit = std::max(feature_limit, limit * std::abs(lifter[row]));
  }
  tables.cepstrum_bits = fraction_bits_for(cepstrum_limit);
  tables.feature_bits =
      std::min(fraction_bits_for(2 * feature_limit),
               tables.cepstrum_bits + fraction_bits_for(lifter_limit) - kFractionBits);
  tables.cosines = words_of(cosines, std::numbers::ln2);
  tables.lifter = words_of(lifter, 1, tables.feature_bits + kFractionBits - tables.cepstrum_bits);
  tables.deltas = words_of(delta_weights(tables.front_end));
}

/// Arguments are normalised to `least` or more, or are 0; the lines below `least` give 0.
std::vector<Word24> straight_lines(double (*function)(double), double least, int fraction_bits) {
  constexpr double kStep = 1.0 / (1 << kLineBits);
  std::vector<Word24> lines(2 << kLineBits);
  for (auto line = static_cast<int>(least / kStep); line < 1 << kLineBits; ++line) {
    const double start = line * kStep;
    const double slope = (function(start + kStep) - function(start)) / kStep;
    lines[2 * line] = quantise(function(start) - slope * start, fraction_bits);
    lines[2 * line + 1] = quantise(slope, fraction_bits);
  }
  return lines;
}

void quantise_cfx_tables(MfccTables& tables) {
  const int size = tables.front_end.fft_size();
  for (int bin = 0; bin < size / 2; ++bin) {
    const double angle = -2 * std::numbers::pi * bin / size;
    tables.twiddles.insert(tables.twiddles.end(),
                           {quantise(std::cos(angle)), quantise(std::sin(angle))});
  }
  tables.root_lines = straight_lines([](double x) { return std::sqrt(x); }, 0.25, kFractionBits);
  tables.log_lines = straight_lines([](double x) { return std::log2(x); }, 0.5, kLogBits);
}

}  // namespace

int fraction_bits_for(double magnitude) {
  int integer_bits = 0;
  std::frexp(magnitude, &integer_bits);
  return kFractionBits - integer_bits;
}

MfccTables::MfccTables(const FrontEnd& settings, Placement where)
    : front_end(settings), placement(where) {
  if (placement == Placement::kMelOnHear && front_end.power_spectrum) {
    throw InputError({"firmware.placement"},
                     "mel_on_hear cannot bin a power spectrum, whose range HEAR's 24-bit words do "
                     "not hold; use dual_core");
  }
  const MelFilters filters = mel_filters(front_end);
  quantise_window(*this);
  quantise_filters(filters, *this);
  quantise_cepstra(largest_log(front_end, filters), *this);
  if (placement == Placement::kCfxOnly) quantise_cfx_tables(*this);
}

void MfccTables::add_to(ModelData& data) const {
  const MelFilters filters = mel_filters(front_end);
  const std::vector<int>& band_bins = filters.band_bins;
  data.constants.insert({{"FFT_SIZE", front_end.fft_size()},
                         {"STATICS", front_end.statics()},
                         {"FEATURES", front_end.features()},
                         {"MEL_SHIFT", mel_shift},
                         {"MEL_WIDEST", widest_channel(filters)},
                         {"LOG_SHIFT", log_shift},
                         {"LOG_BITS", kLogBits},
                         {"LINE_BITS", kLineBits},
                         {"CEPSTRUM_BITS", cepstrum_bits},
                         {"FEATURE_BITS", feature_bits}});
  data.tables.insert({{"window_weights", {window, kFractionBits}},
                      {"echo_weights", {echo_window, kFractionBits}},
                      {"mel_runs", {mel_runs}},
                      {"mel_bands", {{band_bins.begin(), band_bins.end()}}},
                      {"mel_weights", {mel_weights, kFractionBits - mel_shift}},
                      {"cosines", {cosines, kFractionBits}},
                      {"lifter_weights", {lifter, feature_bits + kFractionBits - cepstrum_bits}},
                      {"delta_weights", {deltas, kFractionBits}},
                      {"twiddles", {twiddles, kFractionBits}},
                      {"root_lines", {root_lines, kFractionBits}},
                      {"log_lines", {log_lines, kLogBits}}});
}

}  // namespace earsim::host
