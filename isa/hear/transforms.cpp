// The FFTs, and the weighted overlap-add filterbank that is built on them.
#include <algorithm>
#include <array>
#include <bit>

#include "isa/hear/arithmetic.hpp"
#include "isa/hear/definition.hpp"
#include "isa/hear/fourier.hpp"

namespace earsim::hear {
namespace {

constexpr int kMaxWindow = 2048;

int bin_words(const Fields& fields) { return fields[kCount] + 2; }
int hop_words(const Fields& fields) { return fields[kRows]; }
int overlap_words(const Fields& fields) { return fields[kLength] - fields[kRows]; }
int log2_of(int size) { return std::countr_zero(static_cast<unsigned>(size)); }

/// The right shift that leaves `headroom` bits free above the largest part, once it is rounded.
int block_shift(const Transformed& values, int headroom) {
  // The high half of a double orders magnitudes as an integer does, and integers vectorise.
  constexpr int kHighFractionBits = 20;
  const auto high_half = [](double value) {
    return static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(value) << 1 >> 33);
  };
  std::int32_t peak = 0;
  for (int i = 0; i < values.count; ++i) {
    peak = std::max({peak, high_half(values.real[i]), high_half(values.imaginary[i])});
  }
  if (peak == 0) return 0;
  const int bits = ((peak + 1) >> kHighFractionBits) - 1022;
  return bits + headroom - kFractionBits;
}

/// Writes values * 2^shift as words. If `exponent` is not null they are normalised, and it is set.
int store_block(const Transformed& values, int shift, int headroom, Word24* __restrict output,
                Word24* exponent) {
  if (exponent != nullptr) {
    const int normaliser = block_shift(values, headroom);
    *exponent = shift + normaliser;
    shift = -normaliser;
  }
  const double scale = power_of_two(shift);
  return produce_complex(output, values.count, [&](int i) {
    return Complex{values.real[i] * scale, values.imaginary[i] * scale};
  });
}

EARSIM_KERNEL int store_result(const Transformed& values, int shift, const Fields& fields,
                               const Buffers& buffers) {
  return store_block(values, shift + fields[kShift] + input_exponent(buffers), fields[kHeadroom],
                     buffers.write[kOutput], buffers.write[kOutputExponent]);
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
  std::fill_n(folded, size, 0);
  int saturated = 0;
  for (int start = 0; start < length; start += size) {
    const Word24* input = buffers.read[kInput] + start;
    const Word24* weights = buffers.read[kTable] + start;
    const int count = std::min(size, length - start);
    for (int i = 0; i < count; ++i) {
      const double product = input[i] * power_of_two(-kFractionBits) * weights[i];
      folded[i] = narrow_small(folded[i] + product, saturated);
    }
  }
  return saturated;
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
  std::array<Word24, kMaxTransform> period;
  Word24 exponent = 0;
  store_block(samples, 1 - log2_of(size) + input_exponent(buffers), 0, period.data(), &exponent);
  const double scale = product_scale(fields) * power_of_two(exponent);

  std::array<Word24, kMaxWindow> sums;
  std::fill_n(std::copy_n(buffers.read[kState], length - hop, sums.begin()), hop, 0);
  int saturated = 0;
  for (int start = 0; start < length; start += size) {
    const Word24* weights = buffers.read[kTable] + start;
    const int count = std::min(size, length - start);
    for (int i = 0; i < count; ++i) {
      // The product is rounded by itself: with a tiny scale its sum with a word would be inexact.
      const double product = (period[i] * scale * weights[i] + kRounder) - kRounder;
      sums[start + i] = narrow(sums[start + i] + product, saturated);
    }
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
