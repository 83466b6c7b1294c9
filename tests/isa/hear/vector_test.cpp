#include <cmath>
#include <complex>
#include <functional>
#include <map>
#include <numeric>

#include "isa/hear/vectors.hpp"
#include "support/catch.hpp"

namespace earsim::hear::test {
namespace {

// Not a multiple of any host's vector, so that the loops' tails run too.
constexpr int kElements = 75;

std::complex<double> complex_at(const Words& words, int index) {
  return {to_real(words[2 * index]), to_real(words[2 * index + 1])};
}

double part_of(std::complex<double> value, int word) {
  return word % 2 == 0 ? value.real() : value.imag();
}

}  // namespace

TEST_CASE("Functions of two vectors give the nearest word", "[hear]") {
  const std::map<std::string_view, std::function<double(double, double)>> formulas = {
      {"add", std::plus()},
      {"subtract", std::minus()},
      {"multiply", std::multiplies()},
      {"divide", std::divides()},
      {"larger", [](double a, double b) { return std::max(a, b); }},
      {"smaller", [](double a, double b) { return std::min(a, b); }}};
  const Words input = noise(kElements, 1);
  const Words other = noise(kElements, 2);
  const int shift = GENERATE(-23, -3, 0, 2, 23);
  const int step = GENERATE(0, 1);
  for (const auto& entry : formulas) {
    CAPTURE(entry.first, shift, step);
    Words output(kElements);
    Routine(entry.first, {{"count", kElements}, {"shift", shift}, {"other_step", step}})
        .run({{"input", input}, {"other", other}, {"output", output}});
    CHECK(worst_error(output, [&](int i) {
            return std::ldexp(entry.second(to_real(input[i]), to_real(other[i * step])), shift);
          }) < kNearest);
  }
}

TEST_CASE("Functions of one vector give the nearest word", "[hear]") {
  const Words input = noise(kElements, 3);
  const auto check = [&](std::string_view name, Settings settings, auto formula) {
    CAPTURE(name);
    CHECK(worst_error(transform(name, settings, input, kElements),
                      [&](int i) { return formula(to_real(input[i])); }) < kNearest);
  };
  check("scale", {{"count", kElements}, {"factor", quantise(-0.375)}, {"shift", 2}},
        [](double x) { return -1.5 * x; });
  check("shift", {{"count", kElements}, {"shift", -5}}, [](double x) { return x / 32; });
  check("offset", {{"count", kElements}, {"value", quantise(0.25)}},
        [](double x) { return x + 0.25; });
  check("absolute", {{"count", kElements}}, [](double x) { return std::abs(x); });
  check("clip", {{"count", kElements}, {"least", quantise(-0.5)}, {"most", quantise(0.25)}},
        [](double x) { return std::clamp(x, -0.5, 0.25); });
  check("sqrt", {{"count", kElements}, {"shift", -1}},
        [](double x) { return std::sqrt(std::max(x, 0.0)) / 2; });
  check("copy", {{"count", kElements}}, [](double x) { return x; });
}

TEST_CASE("Ties round to even, and saturations are counted", "[hear]") {
  const Words odd = {1, 3, 5, -1, -3};
  const Words halves = {0, 2, 2, 0, -2};
  CHECK(transform("shift", {{"count", 5}, {"shift", -1}}, odd, 5) == halves);
  Words output(5);
  const Word24 half = quantise(0.5);
  Routine("matrix", {{"rows", 5}, {"columns", 1}})
      .run({{"input", half}, {"coefficients", odd}, {"output", output}});
  CHECK(output == halves);

  Words ends = {kWordMin, kWordMax, kWordMin};
  CHECK(Routine("window", {{"count", 3}})
            .run({{"input", ends}, {"coefficients", ends}, {"output", ends}}) == 2);
  CHECK(ends == Words{kWordMax, kWordMax - 1, kWordMax});

  Words quotients = {5, -5, 0};
  CHECK(Routine("divide", {{"count", 3}})
            .run({{"input", quotients}, {"other", Words(3)}, {"output", quotients}}) == 2);
  CHECK(quotients == Words{kWordMax, kWordMin, 0});
}

TEST_CASE("Window, mix, smooth, copy and fill follow their formulas", "[hear]") {
  const Words input = noise(kElements, 4);
  const Words other = noise(kElements, 5);
  const auto gap = [&](int i) { return to_real(other[i]) - to_real(input[i]); };
  Words output(kElements);
  Routine("window", {{"count", kElements}})
      .run({{"input", input}, {"coefficients", other}, {"output", output}});
  CHECK(worst_error(output, [&](int i) { return to_real(input[i]) * to_real(other[i]); }) <
        kNearest);

  Routine("mix", {{"count", kElements}})
      .run({{"input", input}, {"other", other}, {"share", quantise(0.375)}, {"output", output}});
  CHECK(worst_error(output, [&](int i) { return to_real(input[i]) + 0.375 * gap(i); }) < kNearest);

  output = input;
  Routine("smooth", {{"count", kElements}, {"rise", quantise(0.5)}, {"fall", quantise(0.125)}})
      .run({{"input", other}, {"state", output}});
  CHECK(worst_error(output, [&](int i) {
          return to_real(input[i]) + gap(i) / (gap(i) > 0 ? 2 : 8);
        }) < kNearest);

  CHECK(transform("copy", {{"count", 3}, {"stride", 2}}, {1, 2, 3, 4, 5}, 3) == Words{1, 3, 5});
  Routine("fill", {{"count", kElements}, {"value", -7}}).run({{"output", output}});
  CHECK(output == Words(kElements, -7));
}

TEST_CASE("A shift by the block exponent undoes normalise", "[hear]") {
  const Words input = {3, -100, 0};
  Words block(3);
  Word24 exponent = 0;
  Routine("normalise", {{"count", 3}})
      .run({{"input", input}, {"output", block}, {"exponent", exponent}});
  CHECK(exponent == -15);
  CHECK(block[1] == -100 * 32768);
  Routine("shift", {{"count", 3}})
      .run({{"input", block}, {"output", block}, {"exponent", exponent}});
  CHECK(block == input);
}

TEST_CASE("Functions of complex vectors give the nearest word", "[hear]") {
  const Words input = noise(2 * kElements, 6);
  const Words other = noise(2 * kElements, 7);
  const Settings halved = {{"count", kElements}, {"shift", -1}};
  CHECK(worst_error(transform("magnitude", halved, input, kElements),
                    [&](int i) { return std::abs(complex_at(input, i)) / 2; }) < kNearest);
  CHECK(worst_error(transform("power", halved, input, kElements),
                    [&](int i) { return std::norm(complex_at(input, i)) / 2; }) < kNearest);
  Words output(2 * kElements);
  Routine("gain", halved).run({{"input", input}, {"gains", other}, {"output", output}});
  CHECK(worst_error(output, [&](int i) { return to_real(input[i]) * to_real(other[i / 2]) / 2; }) <
        kNearest);
  for (const int conjugate : {0, 1}) {
    Routine("complex_multiply", {{"count", kElements}, {"conjugate", conjugate}})
        .run({{"input", input}, {"other", other}, {"output", output}});
    CHECK(worst_error(output, [&](int i) {
            const auto factor = complex_at(other, i / 2);
            return part_of(complex_at(input, i / 2) * (conjugate != 0 ? std::conj(factor) : factor),
                           i);
          }) < kNearest);
  }
}

TEST_CASE("Magnitude is right at its edges, and never negative", "[hear]") {
  const Words input = {3, 4, 256, 256, 0, 0, kWordMin, kWordMin};
  Words output(4);
  CHECK(Routine("magnitude", {{"count", 4}}).run({{"input", input}, {"output", output}}) == 1);
  CHECK(output == Words{5, 362, 0, kWordMax});
  CHECK(transform("magnitude", {{"count", 4}, {"shift", -1}}, input, 4)[3] == 5931642);
}

TEST_CASE("Log and exp2 are as good as the manual says", "[hear]") {
  constexpr int kMany = 4096;
  Words input = noise(kMany, 8);
  for (int i = 0; i < kMany; ++i) input[i] = 1 + (std::abs(input[i] / 2) >> i % 22);
  const Words logarithms = transform("log", {{"count", kMany}, {"fraction", 18}}, input, kMany);
  CHECK(worst_error(logarithms, [&](int i) { return std::log2(to_real(input[i])) / 32; }) <
        0.5 + std::ldexp(3e-6, 18));
  const Words powers =
      transform("exp2", {{"count", kMany}, {"fraction", 18}, {"shift", 1}}, logarithms, kMany);
  double worst = 0;
  for (int i = 0; i < kMany; ++i) {
    const double exact =
        std::min<double>(std::exp2(to_real(logarithms[i], 18) + kWordBits), kWordMax);
    worst = std::max(worst, (std::abs(powers[i] - exact) - 0.5) / exact);
  }
  CHECK(worst < 1.1e-6);
}

TEST_CASE("Log carries the block exponent, and stops at its floor", "[hear]") {
  const Words input = {quantise(0.5), 1, 0, -9};
  Words output(4);
  Routine("log", {{"count", 4}, {"exponent_scale", 2}, {"shift", 15}, {"floor", 0}})
      .run({{"input", input}, {"exponent", -3}, {"output", output}});
  CHECK(output == Words{8 << 16, 0, 0, 0});
  CHECK(transform("log", {{"count", 4}}, input, 4) ==
        Words{-65536, -23 * 65536, kWordMin, kWordMin});
}

TEST_CASE("Statistics give the nearest word", "[hear]") {
  const int stride = GENERATE(1, 3);
  const Words input = noise(kElements * stride, 9);
  Reals values;
  for (int i = 0; i < kElements; ++i) values.push_back(to_real(input[i * stride]));
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  const double energy = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  const double mean = sum / kElements;
  const auto extremes = std::ranges::minmax(values);
  const auto check = [&](std::string_view name, int shift, double expected) {
    CAPTURE(name, stride);
    CHECK(worst_error(transform(name, {{"count", kElements}, {"stride", stride}, {"shift", shift}},
                                input, 1),
                      [&](int) { return std::ldexp(expected, shift); }) < kNearest);
  };
  check("sum", -4, sum);
  check("mean", 2, mean);
  check("energy", -6, energy);
  check("variance", 1, energy / kElements - mean * mean);
  check("min", 0, extremes.min);
  check("max", 0, extremes.max);
  check("peak", -1, std::max(-extremes.min, extremes.max));
}

TEST_CASE("The longest sum of the largest products does not wrap", "[hear]") {
  const Words input(4096, kWordMin);
  Word24 output = 0;
  Routine("dot", {{"count", 4096}, {"shift", -13}})
      .run({{"input", input}, {"other", input}, {"output", output}});
  CHECK(output == quantise(0.5));
  CHECK(transform("energy", {{"count", 4096}}, input, 1)[0] == kWordMax);
  CHECK(transform("variance", {{"count", 4096}}, input, 1)[0] == 0);
}

TEST_CASE("Full and banded matrix products give the nearest word", "[hear]") {
  constexpr int kColumns = 18;
  const Words input = noise(kColumns, 10);
  const Words weights = noise(4 * kColumns, 11);
  const auto row_sum = [&](int first, int weight, int count) {
    double sum = 0;
    for (int i = 0; i < count; ++i) sum += to_real(input[first + i]) * to_real(weights[weight + i]);
    return sum / 4;
  };
  Words output(4);
  Routine("matrix", {{"rows", 4}, {"columns", kColumns}, {"shift", -2}})
      .run({{"input", input}, {"coefficients", weights}, {"output", output}});
  CHECK(worst_error(output, [&](int row) { return row_sum(0, row * kColumns, kColumns); }) <
        kNearest);

  // The third run passes the last column, and the fourth the last term.
  const Words bands = {2, 5, 9, 0, 15, 9, 0, 18};
  const Reals expected = {row_sum(2, 0, 5), 0, row_sum(15, 5, 3), row_sum(0, 8, 12)};
  Routine("banded", {{"rows", 4}, {"columns", kColumns}, {"terms", 20}, {"shift", -2}})
      .run({{"input", input}, {"bands", bands}, {"coefficients", weights}, {"output", output}});
  CHECK(worst_error(output, [&](int row) { return expected[row]; }) < kNearest);
}

}  // namespace earsim::hear::test
