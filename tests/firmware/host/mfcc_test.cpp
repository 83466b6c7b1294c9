#include <fmt/core.h>

#include <complex>
#include <numbers>

#include "firmware/host/mfcc/stages.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/htk.hpp"

namespace earsim::host {
namespace {

/// The static features of one frame, term by term from the formulas in HTK's book.
std::vector<double> textbook_statics(const std::vector<double>& shaped, const FrontEnd& settings) {
  using std::numbers::pi;
  const auto to_mel = [](double hertz) { return 2595 * std::log10(1 + hertz / 700); };
  const double low = to_mel(settings.low_frequency);
  const int count = settings.mel_channels;
  const int size = settings.fft_size();
  std::vector<double> channels(count);
  for (int bin = 1; bin < size / 2; ++bin) {
    const double hertz = 16000.0 * bin / size;
    const double margin = 8000.0 / size;
    if (hertz <= settings.low_frequency + margin || hertz > settings.high_frequency - margin)
      continue;
    std::complex<double> sum;
    for (int n = 0; n < settings.frame; ++n)
      sum += shaped[n] * std::polar(1.0, -2 * pi * bin * n / size);
    const double place =
        (to_mel(hertz) - low) / (to_mel(settings.high_frequency) - low) * (count + 1);
    for (int j = 1; j <= count; ++j) {
      channels[j - 1] += std::max(0.0, 1 - std::abs(place - j)) *
                         (settings.power_spectrum ? std::norm(sum) : std::abs(sum));
    }
  }
  std::vector<double> statics;
  for (int row = 1; row <= settings.statics(); ++row) {
    const int order = row > settings.mfcc ? 0 : row;
    double sum = 0;
    for (int j = 1; j <= count; ++j) {
      sum += std::log(std::max(channels[j - 1], 1.0)) * std::cos(pi * order * (j - 0.5) / count);
    }
    statics.push_back(sum * std::sqrt(2.0 / count) *
                      (1 + settings.lifter / 2.0 * std::sin(pi * order / settings.lifter)));
  }
  return statics;
}

TEST_CASE("pre-emphasis restarts in each frame, and every option follows the formulas", "[mfcc]") {
  const FrontEnd settings{12, 24, 300, 3400, 0.97, false, GENERATE(false, true),
                          15, 0,  200, 200,  true};
  std::vector<Word24> samples(400, 20000 * 256);
  std::fill(samples.begin() + 200, samples.end(), 0);
  std::vector<double> shaped(200);
  for (int index = 0; index < 3; ++index) samples[200 + index] = 1000 * (index + 1) * 256;
  std::ranges::copy(std::vector{30.0, 1030.0, 1060.0, -2910.0}, shaped.begin());
  const ProbeValues features = floating_mfcc(samples, settings).features;
  CHECK(test::rms_difference(features.frame(1), textbook_statics(shaped, settings)) < 1e-6);
}

TEST_CASE("floating-point features equal HCopy's", "[mfcc]") {
  REQUIRE_SHARED();
  for (const int mfcc : {2, 4, 6, 8}) {
    const auto samples = test::samples_of(test::htk_clip_path("music_1"));
    CHECK(test::rms_difference(floating_mfcc(samples, {.mfcc = mfcc}).features.values,
                               test::hcopy_features("music_1", fmt::format("mfcc_d_{}", mfcc))) <
          1e-4);
  }
}

TEST_CASE("fixed-point features follow floating point, loud or quiet, wherever they run",
          "[mfcc]") {
  const FrontEnd settings = GENERATE(
      FrontEnd{},
      FrontEnd{.mfcc = 12,
               .mel_channels = 26,
               .preemphasis = 0.97,
               .frame = 400,
               .hop = 160,
               .c0 = true},
      FrontEnd{
          .low_frequency = 300, .high_frequency = 3400, .power_spectrum = true, .delta_window = 5});
  static const auto scene = test::samples_of(test::project_path("sim/demo/scene.flac"));
  std::vector<Word24> samples;
  for (std::size_t start = 8000; start < scene.size(); start += 64000) {
    for (const int quieter : {0, 6}) {
      for (const Word24 sample : std::span(scene).subspan(start, 4000)) {
        samples.push_back(sample >> quieter);
      }
    }
  }
  const ProbeValues exact = floating_mfcc(samples, settings).features;
  for (const Placement placement : {Placement::kDualCore, Placement::kCfxOnly}) {
    const ProbeValues fixed = fixed_mfcc(samples, {settings, placement}).features;
    CHECK(test::rms_difference(fixed.values, exact.values) < 0.05);
  }
}

TEST_CASE("digital silence gives features of 0", "[mfcc]") {
  const std::vector<Word24> silence(256);
  const std::vector<double> zeros(24);
  CHECK(floating_mfcc(silence, {}).features.values == zeros);
  CHECK(fixed_mfcc(silence, {{}, Placement::kDualCore}).features.values == zeros);
  CHECK(fixed_mfcc(silence, {{}, Placement::kCfxOnly}).features.values == zeros);
}

}  // namespace
}  // namespace earsim::host
