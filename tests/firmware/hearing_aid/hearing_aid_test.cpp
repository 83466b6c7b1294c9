// docs/hearing-aid.md quotes the figures that `earsim_tests [hearing_aid] --success` shows.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "firmware/hearing_aid/test_box.hpp"
#include "support/catch.hpp"

namespace earsim::test::aid {
namespace {

enum Program : std::uint8_t { kAutomatic, kQuiet, kMusic, kNoise, kDirectional };

constexpr int kDelay = 157;
constexpr double kKnee = 45;
constexpr double kRatio = 2.2;

/// The default table, with straight lines between its frequencies.
double prescribed_gain(double hertz, double level) {
  const std::vector<double> frequencies = {0, 250, 500, 1000, 1500, 2000, 3000, 4000, 6000, 8000};
  const std::vector<double> gains = {15, 15, 20, 25, 28, 30, 33, 35, 33, 33};
  const auto above = std::ranges::upper_bound(frequencies, hertz) - frequencies.begin();
  const double share =
      (hertz - frequencies[above - 1]) / (frequencies[above] - frequencies[above - 1]);
  return std::lerp(gains[above - 1], gains[above], share) -
         std::max(level - kKnee, 0.0) * (1 - 1 / kRatio);
}

/// The largest break in a tone, in dB of its peak: a steady sine gives nothing here.
double worst_click(std::span<const double> samples, double hertz) {
  const double twice_cosine = 2 * std::cos(2 * std::numbers::pi * hertz / kRate);
  double worst = 0;
  for (std::size_t i = 2; i < samples.size(); ++i) {
    worst = std::max(worst, std::abs(samples[i] - twice_cosine * samples[i - 1] + samples[i - 2]));
  }
  return 20 * std::log10(worst / std::ranges::max(samples));
}

/// What is not the tone, in dB of it. The samples hold a whole number of its periods.
double distortion(std::span<const double> samples, double hertz) {
  double sine = 0;
  double cosine = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(i) / kRate;
    sine += samples[i] * std::sin(angle);
    cosine += samples[i] * std::cos(angle);
  }
  const double wanted = 2 * (sine * sine + cosine * cosine) / static_cast<double>(samples.size());
  const double all = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
  return 10 * std::log10(std::abs(all - wanted) / wanted);
}

std::vector<int> in_turn(std::vector<int> programs) {
  programs.erase(std::unique(programs.begin(), programs.end()), programs.end());
  return programs;
}

double seconds_until(const Heard& heard, Program program) {
  const auto frame = std::ranges::find(heard.programs, program) - heard.programs.begin();
  return static_cast<double>(frame) * kHop / kRate;
}

}  // namespace

TEST_CASE("With flat gain the aid gives its input back, under 10 ms later", "[hearing_aid]") {
  const double level = GENERATE(55, 95);
  const Recording input = at_microphones(noise(20, 8000, level), 0.4);
  const Heard heard = wear({"flat=true"}, input);
  double signal = 0;
  double error = 0;
  for (std::size_t i = 0; i < heard.output.size(); ++i) {
    const double expected = i < kDelay ? 0 : to_real(input.words[2 * (i - kDelay)]);
    signal += expected * expected;
    error += std::pow(heard.output[i] - expected, 2);
  }
  static_assert(kDelay <= kRate / 100);
  CAPTURE(level);
  const double match = 10 * std::log10(signal / error);
  CHECK(match > 60);
}

TEST_CASE("Tones follow the prescription to 1 dB, compressed over 2 to 1", "[hearing_aid]") {
  const double hertz = GENERATE(250, 500, 810, 1000, 2000, 2690, 4000, 6000, 7000);
  constexpr double kDwell = 0.2;
  const auto level_of_step = [](double step) { return 35 + 10 * step; };
  const Sound steps = [&, unit = tone(hertz, 110)](double time) {
    return unit(time) * amplitude_of(level_of_step(std::floor(time / kDwell)));
  };
  const Heard heard = wear({"program=quiet"}, at_microphones(steps, 7 * kDwell));
  const auto output = [&](int step) {
    return heard.level((step + 0.5) * kDwell, (step + 1) * kDwell);
  };
  double worst_error = 0;
  double worst_distortion = -HUGE_VAL;
  for (int step = 0; step < 7; ++step) {
    const double input = level_of_step(step);
    worst_error =
        std::max(worst_error, std::abs(output(step) - input - prescribed_gain(hertz, input)));
    worst_distortion =
        std::max(worst_distortion,
                 distortion(heard.between((step + 0.5) * kDwell, (step + 1) * kDwell), hertz));
  }
  CAPTURE(hertz);
  CHECK(worst_error < 1);
  CHECK((95 - kKnee) / (output(6) - output(1)) > 2);
  CHECK(worst_distortion < -30);
}

TEST_CASE("The gain table, the knee and the ratio are the user's", "[hearing_aid]") {
  const Heard heard =
      wear({"program=quiet", "gain_1500=40", "gain_2000=40", "gain_3000=40", "knee=50", "ratio=4"},
           at_microphones(tone(2000, 70), 0.3));
  CHECK(heard.level(0.2, 0.3) == Approx(50 + 40 + 20 / 4.0).margin(0.5));
}

TEST_CASE("In the directional program the rear is 10 dB down on the front", "[hearing_aid]") {
  const double hertz = GENERATE(0, 250, 1000, 4000, 6000);
  const Sound sound = hertz == 0 ? noise(100, 8000, 65) : tone(hertz, 65);
  const auto level_from = [&](double degrees) {
    return wear({"program=directional"}, at_microphones(sound, 0.7, degrees)).level(0.5, 0.7);
  };
  CAPTURE(hertz);
  CHECK(level_from(0) - level_from(180) > 10);
}

TEST_CASE("The directional program keeps the level of a source ahead, as a mono file is",
          "[hearing_aid]") {
  const Recording ahead = at_microphones(noise(500, 6000, 30), 0.3);
  const auto level_in = [](const std::string& program, const Recording& recording) {
    return wear({"program=" + program, "noise_reduction=0", "ratio=1"}, recording).level(0.1, 0.3);
  };
  CHECK(level_in("directional", ahead) == Approx(level_in("quiet", ahead)).margin(1));
  const Recording mono = read_recording(kDemoAudioPath, {.channels = 2, .spacing_mm = 12});
  const Recording start =
      make_recording("mono", {mono.words.begin(), mono.words.begin() + kRate}, kRate, 2);
  CHECK(level_in("directional", start) == Approx(level_in("quiet", start)).margin(1.5));
}

TEST_CASE("Steady noise is reduced by 6 dB, and a burst above it is not", "[hearing_aid]") {
  const Recording input = at_microphones(
      [hiss = noise(100, 8000, 60)](double time) { return hiss(time) * (time > 3 ? 10 : 1); }, 3.2);
  const Heard plain = wear({"program=quiet"}, input);
  const std::string program = GENERATE("noise", "automatic");
  const Heard reduced = wear({"program=" + program}, input);
  CAPTURE(program);
  CHECK(plain.level(2.6, 3) - reduced.level(2.6, 3) > 6);
  CHECK(plain.level(3.05, 3.2) - reduced.level(3.05, 3.2) < 1);
}

TEST_CASE("A long tone keeps its prescribed gain, whatever the classifier makes of it",
          "[hearing_aid]") {
  const double hertz = GENERATE(250, 1000, 4000);
  const std::string program = GENERATE("noise", "automatic");
  const Heard heard = wear({"program=" + program}, at_microphones(tone(hertz, 70), 4));
  CAPTURE(hertz, program);
  CHECK(heard.level(3.5, 4) == Approx(70 + prescribed_gain(hertz, 70)).margin(1));
}

TEST_CASE("The limiter holds sudden peaks to the ceiling without clipping", "[hearing_aid]") {
  const Sound burst = [loud = tone(1000, 100)](double time) { return time < 0.1 ? 0 : loud(time); };
  const Heard heard = wear({"program=quiet", "max_output=90"}, at_microphones(burst, 0.6));
  CHECK(std::ranges::max(heard.output) <= amplitude_of(90) * 1.001);
  CHECK(std::ranges::min(heard.output) >= -amplitude_of(90) * 1.001);
  CHECK(heard.level(0.5, 0.6) == Approx(90).margin(0.3));
  CHECK(distortion(heard.between(0.5, 0.6), 1000) < -30);
}

TEST_CASE("The button steps through the programs, and no change clicks", "[hearing_aid]") {
  // From behind, where the programs differ most.
  const Heard heard = wear({"program=quiet", "hold=60"}, at_microphones(tone(500, 44), 4, 180),
                           {press_at(0.4), press_at(1), press_at(1.8), press_at(2.8)});
  CHECK(in_turn(heard.programs) == std::vector<int>{kQuiet, kMusic, kNoise, kDirectional, kQuiet});
  CHECK(heard.level(0.3, 0.4) - heard.level(2.6, 2.8) > 30);
  CHECK(worst_click(heard.between(0.2, 4), 500) < -45);
  // Half way through the fade to the cardioid, half of the rear's sound is left.
  CHECK(heard.level(1.7, 1.8) - heard.level(2.05, 2.09) == Approx(6).margin(1.5));
}

TEST_CASE("The volume control moves the level smoothly, within its range", "[hearing_aid]") {
  const Heard heard = wear({"program=quiet"}, at_microphones(tone(1000, 60), 1.4),
                           {volume_at(0.3, -12), volume_at(0.7, 50)});
  CHECK(heard.level(0.6, 0.7) - heard.level(0.2, 0.3) == Approx(-12).margin(0.1));
  CHECK(heard.level(1.3, 1.4) - heard.level(0.2, 0.3) == Approx(20).margin(0.1));
  CHECK(worst_click(heard.between(0.2, 1.4), 1000) < -40);
}

TEST_CASE("The classifier switches programs, once it has held to its choice", "[hearing_aid]") {
  const Recording demo = read_recording(kDemoAudioPath, {.channels = 2, .spacing_mm = 12});
  const Heard patient = wear({}, demo);
  CHECK(in_turn(patient.programs) == std::vector<int>{kQuiet, kMusic, kNoise, kDirectional});
  const Heard hasty = wear({"hold=0.5"}, demo);
  CHECK(seconds_until(patient, kMusic) - seconds_until(hasty, kMusic) == Approx(1).margin(0.05));
  CHECK(in_turn(wear({"hold=6"}, demo).programs) == std::vector<int>{kQuiet});
}

}  // namespace earsim::test::aid
