// The FFTs, and the weighted overlap-add filterbank that is built on them.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"
#include "isa/hear/fourier.hpp"
#include "isa/hear/quad.hpp"

namespace earsim::hear {
namespace {

constexpr int kMaxWindow = 2048;

int bin_words(const Fields& fields) { return fields[kCount] + 2; }
int hop_words(const Fields& fields) { return fields[kRows]; }
int overlap_words(const Fields& fields) { return fields[kLength] - fields[kRows]; }
int log2_of(int size) { return std::countr_zero(static_cast<unsigned>(size)); }

/// The right shift that leaves `headroom` bits free above the largest part, once it is rounded.
int block_shift(const Transformed& values, int headroom) {
  // The high halves of doubles, without their signs, are in the order of their magnitudes.
  constexpr int kHighFractionBits = 20;
  constexpr int kExponentOfHalf = 1022;
  WordVector peaks{};
  for (int i = 0; i < values.count; i += kWidth) {
    const WordVector high =
        interleave<1>(load_vector(&values.real[i]), load_vector(&values.imaginary[i])) & INT32_MAX;
    peaks = peaks > high ? peaks : high;
  }
  Word24 peak = 0;
  for (int i = 0; i < 2 * kWidth; ++i) peak = std::max<Word24>(peak, +peaks[i]);
  if (peak == 0) return 0;
  const int bits = ((peak + 1) >> kHighFractionBits) - kExponentOfHalf;
  return bits + headroom - kFractionBits;
}

/// Writes the values as normalised words, which cannot saturate, and returns their exponent.
int store_normalised(const Transformed& values, int headroom, Word24* output) {
  const int exponent = block_shift(values, headroom);
  // The low half of a value's sum with this is the rounded word.
  const double rounder = kRounder * power_of_two(exponent);
  const auto words_at = [&](int i) {
    return interleave<0>(load_vector(&values.real[i]) + rounder,
                         load_vector(&values.imaginary[i]) + rounder);
  };
  const int count = values.count;
  for (int i = 0; i + kWidth <= count; i += kWidth) {
    const WordVector words = words_at(i);
    std::memcpy(output + 2 * i, &words, sizeof(words));
  }
  if (count % kWidth != 0) {
    const WordVector nyquist = words_at(count - 1);
    std::memcpy(output + 2 * (count - 1), &nyquist, 2 * sizeof(Word24));
  }
  return exponent;
}

EARSIM_KERNEL int store_result(const Transformed& values, int shift, const Fields& fields,
                               const Buffers& buffers) {
  shift += fields[kShift] + input_exponent(buffers);
  if (Word24* exponent = buffers.write[kOutputExponent]) {
    *exponent = shift + store_normalised(values, fields[kHeadroom], buffers.write[kOutput]);
    return 0;
  }
  const double scale = power_of_two(shift);
  return produce_complex(buffers.write[kOutput], values.count, [&](int i) {
    return Complex{values.real[i] * scale, values.imaginary[i] * scale};
  });
}

int fft_kernel(const Fields& fields, const Buffers& buffers) {
  Transformed bins;
  real_fft(buffers.read[kInput], fields[kCount], bins);
  return store_result(bins, 0, fields, buffers);
}

int ifft_kernel(const Fields& fields, const Buffers& buffers) {
  Transformed samples;
  inverse_real_fft(buffers.read[kInput], fields[kCount], samples);
  return store_result(samples, 1 - log2_of(fields[kCount]), fields, buffers);
}

int cfft_kernel(const Fields& fields, const Buffers& buffers) {
  Transformed bins;
  complex_fft(buffers.read[kInput], fields[kCount], bins);
  return store_result(bins, 0, fields, buffers);
}

int icfft_kernel(const Fields& fields, const Buffers& buffers) {
  Transformed values;
  inverse_complex_fft(buffers.read[kInput], fields[kCount], values);
  return store_result(values, -log2_of(fields[kCount]), fields, buffers);
}

/// Windows the input, and adds up its pieces of `size` samples.
EARSIM_KERNEL int fold_window(const Fields& fields, const Buffers& buffers, Word24* folded) {
  const int size = fields[kCount];
  const int length = fields[kLength];
  const Word24* input = buffers.read[kInput];
  const Word24* weights = buffers.read[kTable];
  const auto product = [=](int i) { return input[i] * power_of_two(-kFractionBits) * weights[i]; };
  if (length <= size) {
    std::fill(folded + length, folded + size, 0);
    return produce(folded, length, product);
  }
  // At most 128 products meet in a sum, which is still exact.
  std::array<double, kMaxTransform> sums;
  std::fill_n(sums.begin(), size, 0.0);
  for (int start = 0; start < length; start += size) {
    for (int i = 0; i < std::min(size, length - start); ++i) sums[i] += product(start + i);
  }
  return produce(folded, size, [&](int i) { return sums[i]; });
}

int analyse_kernel(const Fields& fields, const Buffers& buffers) {
  std::array<Word24, kMaxTransform> folded;
  const int saturated = fold_window(fields, buffers, folded.data());
  Transformed bins;
  real_fft(folded.data(), fields[kCount], bins);
  return saturated + store_result(bins, 0, fields, buffers);
}

/// Repeats the samples along the window, weights them, and adds them to the overlap.
EARSIM_KERNEL int overlap_add(const Transformed& samples, const Fields& fields,
                              const Buffers& buffers) {
  const int size = fields[kCount];
  const int length = fields[kLength];
  const int hop = hop_words(fields);
  if (hop < 1 || hop >= length) std::unreachable();  // the step would be illegal
  std::array<Word24, kMaxTransform> period;
  const int exponent = store_normalised(samples, 0, period.data()) + 1 - log2_of(size);
  const double scale = product_scale(fields) * power_of_two(exponent + input_exponent(buffers));

  std::array<Word24, kMaxWindow> overlap;
  std::fill_n(std::copy_n(buffers.read[kState], length - hop, overlap.begin()), hop, 0);
  std::array<Word24, kMaxWindow> sums;
  int saturated = 0;
  for (int start = 0; start < length; start += size) {
    const Word24* weights = buffers.read[kTable] + start;
    saturated += produce(&sums[start], std::min(size, length - start), [&](int i) {
      return overlap[start + i] + nearest(period[i] * scale * weights[i]);
    });
  }
  std::copy_n(sums.begin(), hop, buffers.write[kOutput]);
  std::copy_n(sums.begin() + hop, length - hop, buffers.write[kState]);
  return saturated;
}

int synthesise_kernel(const Fields& fields, const Buffers& buffers) {
  Transformed samples;
  inverse_real_fft(buffers.read[kInput], fields[kCount], samples);
  return overlap_add(samples, fields, buffers);
}

double butterfly_cycles(int points, const Costs& costs) {
  return costs.fft_setup + costs.fft_butterfly * log2_of(points) * turns(points / 2, costs);
}

double complex_cycles(const Fields& fields, const Costs& costs) {
  return butterfly_cycles(fields[kCount], costs);
}

double real_cycles(const Fields& fields, const Costs& costs) {
  const int points = fields[kCount] / 2;
  return butterfly_cycles(points, costs) + costs.fft_split * turns(points, costs);
}

template <int Operations>
double filterbank_cycles(const Fields& fields, const Costs& costs) {
  return real_cycles(fields, costs) + costs.vector_setup +
         costs.vector_operation * Operations * turns(fields[kLength], costs);
}

/// A butterfly reads two values and a twiddle factor, and writes two values.
Events butterfly_events(int points) { return Events{4, 6, 6, 4} * (log2_of(points) * points / 2); }

Events complex_events(const Fields& fields) { return butterfly_events(fields[kCount]); }

Events real_events(const Fields& fields) {
  const int points = fields[kCount] / 2;
  return butterfly_events(points) + Events{2, 5, 3, 2} * points;
}

template <std::uint32_t Reads>
Events filterbank_events(const Fields& fields) {
  return real_events(fields) + Events{1, 1, Reads, 1} * fields[kLength];
}

Parameter size_parameter() {
  Parameter size = integer("size", kCount, kMinTransform, kMaxTransform, {}, "points");
  size.kind = Parameter::Kind::kPowerOfTwo;
  return size;
}

Parameter output_exponent_parameter() {
  return omissible(writes("exponent", kOutputExponent, one_word,
                          "one word. With it the output is normalised, and cannot saturate"));
}

Parameter bins_input() { return reads("input", kInput, bin_words, "`size` / 2 + 1 complex bins"); }

Parameter bins_output() {
  return writes("output", kOutput, bin_words, "`size` / 2 + 1 complex bins");
}

std::vector<Function> fft_functions() {
  const auto between = [](const Parameter& input, const Parameter& output) {
    return std::vector<Parameter>{input,
                                  output,
                                  size_parameter(),
                                  output_exponent_parameter(),
                                  headroom_parameter(),
                                  shift_parameter(),
                                  input_exponent_parameter("input_exponent")};
  };
  constexpr std::string_view kRealFormula =
      "fft_setup + fft_butterfly * size/4 * log2(size/2) + fft_split * size/2";
  const Cost complex_cost = {"fft_setup + fft_butterfly * size/2 * log2(size)", Basis::kAssumed,
                             complex_cycles};
  const auto complex = between(reads("input", kInput, complex_words, "`size` complex values"),
                               writes("output", kOutput, complex_words, "`size` complex values"));
  return {
      {"fft",
       "The discrete Fourier transform of real samples, from DC to Nyquist, not divided by `size`",
       between(reads("input", kInput, count_words, "`size` samples"), bins_output()),
       {kRealFormula, Basis::kFitted, real_cycles},
       real_events,
       fft_kernel},
      {"ifft",
       "Undoes `fft`. The imaginary parts of DC and Nyquist are ignored",
       between(bins_input(), writes("output", kOutput, count_words, "`size` samples")),
       {kRealFormula, Basis::kAssumed, real_cycles},
       real_events,
       ifft_kernel},
      {"cfft", "The discrete Fourier transform of complex values, not divided by `size`", complex,
       complex_cost, complex_events, cfft_kernel},
      {"icfft", "Undoes `cfft`", complex, complex_cost, complex_events, icfft_kernel},
  };
}

std::vector<Function> filterbank_functions() {
  const Parameter window = reads("coefficients", kTable, length_words, "`length` words, Q23");
  const Parameter length = integer("length", kLength, 2, kMaxWindow, {}, "of the window");
  return {
      {"analyse",
       "Filterbank analysis: windows the input, folds it or pads it with zeros to `size` samples, "
       "and takes its `fft`",
       {reads("input", kInput, length_words, "`length` samples, oldest first"), window,
        bins_output(), size_parameter(), length, output_exponent_parameter(), headroom_parameter(),
        shift_parameter()},
       {"that of fft + vector_setup + vector_operation * length", Basis::kAssumed,
        filterbank_cycles<1>},
       filterbank_events<2>,
       analyse_kernel},
      {"synthesise",
       "Filterbank synthesis: takes the `ifft`, repeats or cuts it to `length` samples, windows "
       "it, adds it to the overlap, and gives out the oldest `hop` samples",
       {bins_input(), window,
        keeps(overlap_words, "`length` - `hop` words: the overlap, zero at first"),
        writes("output", kOutput, hop_words, "`hop` samples"), size_parameter(), length,
        integer("hop", kRows, 1, kMaxWindow - 1, {}, "samples from one frame to the next"),
        shift_parameter(), input_exponent_parameter("input_exponent")},
       {"that of fft + vector_setup + vector_operation * 2 length", Basis::kAssumed,
        filterbank_cycles<2>},
       filterbank_events<3>,
       synthesise_kernel,
       [](const Fields& fields) {
         return overlap_words(fields) < 1 ? "'hop' must be less than 'length'" : nullptr;
       }},
  };
}

}  // namespace

std::vector<Function> transform_functions() {
  return join({fft_functions(), filterbank_functions()});
}

}  // namespace earsim::hear
