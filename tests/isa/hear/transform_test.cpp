#include <cmath>
#include <complex>
#include <numbers>

#include "isa/hear/vectors.hpp"
#include "support/catch.hpp"

namespace earsim::hear::test {
namespace {

using Spectrum = std::vector<std::complex<double>>;

/// By the definition, with each angle reduced exactly. Returns parts as HEAR lays them out.
Reals fourier_sum(const Spectrum& values, int direction) {
  const int size = static_cast<int>(values.size());
  Reals cosines;
  for (int i = 0; i < size; ++i) cosines.push_back(std::cos(2 * std::numbers::pi * i / size));
  const double* cosine = cosines.data();
  const auto* parts = reinterpret_cast<const double*>(values.data());
  Reals sums;
  for (int k = 0; k < size; ++k) {
    double real = 0;
    double imaginary = 0;
    for (int n = 0; n < size; ++n) {
      const int angle = direction * k * n;
      const double c = cosine[angle & (size - 1)];
      const double s = cosine[(angle - size / 4) & (size - 1)];
      real += parts[2 * n] * c - parts[2 * n + 1] * s;
      imaginary += parts[2 * n] * s + parts[2 * n + 1] * c;
    }
    sums.insert(sums.end(), {real, imaginary});
  }
  return sums;
}

Spectrum as_complex(const Words& words, bool interleaved) {
  Spectrum values;
  for (std::size_t i = 0; i < words.size(); i += interleaved ? 2 : 1) {
    values.emplace_back(to_real(words[i]), interleaved ? to_real(words[i + 1]) : 0);
  }
  return values;
}

/// Checks a normalised output against `expected` times `scale`.
void check_block(std::string_view name, int size, const Words& input, int outputs,
                 const Reals& expected, double scale = 1) {
  CAPTURE(name, size);
  Words output(outputs);
  Word24 exponent = 0;
  CHECK(Routine(name, {{"size", size}})
            .run({{"input", input}, {"output", output}, {"exponent", exponent}}) == 0);
  CHECK(worst_error(output, [&](int i) { return std::ldexp(expected[i] * scale, -exponent); }) < 8);
  const auto extremes = std::ranges::minmax(output);
  const double peak = to_real(std::max(extremes.max, -extremes.min));
  CHECK((peak > 0.2499 && peak < 0.5));
}

Words sine_window(int length) {
  Words window;
  for (int i = 0; i < length; ++i)
    window.push_back(quantise(std::sin(std::numbers::pi * (i + 0.5) / length)));
  return window;
}

}  // namespace

TEST_CASE("Each transform matches the Fourier sum, as well for quiet input as for loud", "[hear]") {
  const int size = GENERATE(16, 32, 64, 128, 256, 512, 1024);
  const int bits = GENERATE(24, 4);
  const Words real = noise(size, size, bits);
  check_block("fft", size, real, size + 2, fourier_sum(as_complex(real, false), -1));

  const Words complex = noise(2 * size, size + 1, bits);
  Spectrum bins = as_complex(complex, true);
  check_block("cfft", size, complex, 2 * size, fourier_sum(bins, -1));
  check_block("icfft", size, complex, 2 * size, fourier_sum(bins, 1), 1.0 / size);

  for (int k = 1; k < size / 2; ++k) bins[size - k] = std::conj(bins[k]);
  Reals samples = fourier_sum(bins, 1);
  for (int n = 0; n < size; ++n) samples[n] = samples[2 * n];
  check_block("ifft", size, complex, size, samples, 1.0 / size);
}

TEST_CASE("DC and Nyquist go through the real FFT and back exactly, whatever lies beyond",
          "[hear]") {
  const int size = GENERATE(16, 32, 64, 128, 256, 512, 1024);
  constexpr Word24 kPoison = 0x5A5A5A;
  constexpr int kBeyond = 8;
  Words input(size + kBeyond, kPoison);
  for (int n = 0; n < size; ++n) input[n] = n % 2 == 0 ? quantise(0.5) : 0;
  Words bins(size + 2 + kBeyond, kPoison);
  Word24 exponent = 0;
  Routine("fft", {{"size", size}})
      .run({{"input", input}, {"output", bins}, {"exponent", exponent}});

  Words expected(size + 2, 0);
  expected[0] = expected[size] = quantise(std::ldexp(0.25 * size, -exponent));
  expected.resize(bins.size(), kPoison);
  CHECK(bins == expected);

  Words output(input.size(), kPoison);
  Routine("ifft", {{"size", size}})
      .run({{"input", bins}, {"input_exponent", exponent}, {"output", output}});
  CHECK(output == input);
}

TEST_CASE("The FFT takes silence and full scale", "[hear]") {
  Words bins(130, 1);
  Word24 exponent = 1;
  const Routine fft("fft", {{"size", 128}, {"headroom", 0}});
  fft.run({{"input", Words(128, 0)}, {"output", bins}, {"exponent", exponent}});
  CHECK(bins == Words(130, 0));
  CHECK(exponent == 0);
  for (const Word24 level : {kWordMin, kWordMax}) {
    CHECK(fft.run({{"input", Words(128, level)}, {"output", bins}, {"exponent", exponent}}) == 0);
    CHECK(std::ldexp(to_real(bins[0]), exponent) == Approx(128 * to_real(level)).epsilon(1e-6));
    CHECK(fft.run({{"input", Words(128, level)}, {"output", bins}}) == 1);
    CHECK(bins[0] == level);
  }
}

TEST_CASE("Analysis windows and folds, or pads, before its FFT", "[hear]") {
  constexpr int kSize = 32;
  const int length = GENERATE(20, 32, 100);
  const Words input = noise(length, 12, 22);
  const Words window = sine_window(length);
  Spectrum folded(kSize);
  for (int n = 0; n < length; ++n) folded[n % kSize] += to_real(input[n]) * to_real(window[n]);
  const Reals expected = fourier_sum(folded, -1);
  Words bins(kSize + 2);
  Routine("analyse", {{"size", kSize}, {"length", length}, {"shift", -3}})
      .run({{"input", input}, {"coefficients", window}, {"output", bins}});
  CHECK(worst_error(bins, [&](int i) { return expected[i] / 8; }) < 2);
}

TEST_CASE("Synthesis repeats the inverse FFT along its window", "[hear]") {
  const Words period = noise(16, 13, 18);
  const Words bins = transform("fft", {{"size", 16}}, period, 18);
  const Words window = sine_window(40);
  const Words before = noise(36, 14, 20);
  Words state = before;
  Words output(4);
  Routine("synthesise", {{"size", 16}, {"length", 40}, {"hop", 4}, {"shift", 1}})
      .run({{"input", bins}, {"coefficients", window}, {"state", state}, {"output", output}});
  output.append_range(state);
  CHECK(worst_error(output, [&](int n) {
          return (n < 36 ? to_real(before[n]) : 0) +
                 2 * to_real(period[n % 16]) * to_real(window[n]);
        }) < 1);
}

TEST_CASE("The filterbank gives its input back", "[hear]") {
  constexpr int kSize = 64;
  constexpr int kHop = 16;
  const Words signal = noise(20 * kHop, 15, 23);
  const Words window = sine_window(kSize);
  const Routine analyse("analyse", {{"size", kSize}, {"length", kSize}});
  // Four squared sine windows overlap, and add up to 2.
  const Routine synthesise("synthesise",
                           {{"size", kSize}, {"length", kSize}, {"hop", kHop}, {"shift", -1}});
  Words bins(kSize + 2);
  Words state(kSize - kHop);
  Words output(kHop);
  Word24 exponent = 0;
  for (int start = 0; start + kSize <= std::ssize(signal); start += kHop) {
    analyse.run({{"input", std::span(signal).subspan(start)},
                 {"coefficients", window},
                 {"output", bins},
                 {"exponent", exponent}});
    synthesise.run({{"input", bins},
                    {"input_exponent", exponent},
                    {"coefficients", window},
                    {"state", state},
                    {"output", output}});
    if (start < kSize - kHop) continue;
    CHECK(worst_error(output, [&](int n) { return to_real(signal[start + n]); }) < 6);
  }
}

TEST_CASE("Filters follow their difference equations from block to block", "[hear]") {
  const int block = GENERATE(1, 5, 40);
  const Words input = noise(120, 16, 21);
  const auto filter = [&](const Routine& routine, const Words& coefficients, int state_words) {
    Words state(state_words);
    Words output(input.size());
    for (std::size_t start = 0; start < input.size(); start += block) {
      routine.run({{"input", std::span(input).subspan(start)},
                   {"coefficients", coefficients},
                   {"state", state},
                   {"output", std::span(output).subspan(start)}});
    }
    return output;
  };

  const Words taps = noise(11, 17);
  const auto convolved = [&](int n) {
    double sum = 0;
    for (int k = 0; k <= std::min(n, 10); ++k) sum += to_real(taps[k]) * to_real(input[n - k]);
    return sum;
  };
  CHECK(worst_error(filter(Routine("fir", {{"count", block}, {"taps", 11}}), taps, 10), convolved) <
        kNearest);

  const std::vector<Reals> sections = {{0.25, 0.5, 0.25, -1.25, 0.5},
                                       {0.75, -1.5, 0.625, 0.125, 0.25}};
  Words coefficients;
  Reals x = {0, 0};
  for (const Word24 word : input) x.push_back(to_real(word));
  for (const Reals& c : sections) {
    for (const double value : c) coefficients.push_back(quantise(value, 22));
    Reals y(x.size());
    for (std::size_t n = 2; n < x.size(); ++n) {
      y[n] = c[0] * x[n] + c[1] * x[n - 1] + c[2] * x[n - 2] - c[3] * y[n - 1] - c[4] * y[n - 2];
    }
    x = y;
  }
  CHECK(worst_error(filter(Routine("biquad", {{"count", block}, {"sections", 2}}), coefficients, 8),
                    [&](int n) { return x[n + 2]; }) < 3);
}

}  // namespace earsim::hear::test
