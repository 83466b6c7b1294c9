#include <algorithm>

#include "firmware/host/decision.hpp"
#include "firmware/host/scene/scene.hpp"
#include "firmware/host/training/effects.hpp"
#include "sounds.hpp"
#include "support/catch.hpp"

namespace earsim::test::sounds {
namespace {

using Catch::Matchers::WithinAbs;
using host::Arithmetic;

const host::Parameters kSceneParameters = {
    {"smoothing", 0.3}, {"hidden", 4}, {"weight_decay", 0.004}, {"made_up_minutes", 3}};

std::vector<double> last_features(const Words& words,
                                  Arithmetic arithmetic = Arithmetic::kFloating) {
  return host::scene_steps(words, arithmetic).back().features;
}

}  // namespace

TEST_CASE("Each family of scene features answers to its own kind of sound", "[scene]") {
  const auto hiss = last_features(noise(4, 0.1));
  const auto tones = last_features(chord(4, 220));
  const auto beat = last_features(clicks(4, 0.512));
  constexpr std::size_t kSwing = 7;
  constexpr std::size_t kRise = 22;
  constexpr std::size_t kFloor = 27;
  constexpr std::size_t kHeldEightFrames = 42;
  constexpr std::size_t kBeatPeak = 58;
  CHECK(beat[kSwing] > hiss[kSwing] + 1);
  CHECK(beat[kRise] < hiss[kRise] - 0.3);
  CHECK(beat[kFloor] < 0.9 * hiss[kFloor]);
  CHECK(tones[kHeldEightFrames] > hiss[kHeldEightFrames] + 1);
  CHECK(beat[kBeatPeak] > 2 * hiss[kBeatPeak]);
}

TEST_CASE("The scene features do not depend on the level or on the arithmetic", "[scene]") {
  const auto loud = last_features(noise(2, 0.05, 0.9));
  const auto quiet = last_features(noise(2, 0.0005, 0.9), Arithmetic::kFixed);
  REQUIRE(quiet.size() == host::kSceneFeatures);
  for (std::size_t index = 0; index < loud.size(); ++index) {
    CHECK_THAT(quiet[index], WithinAbs(loud[index], 0.01));
  }
}

TEST_CASE("A mixture has the ratio and the level asked for", "[scene]") {
  const Words low = sampled(1, [](double time) { return 0.5 * sine(200, time); });
  const Words high = sampled(1, [](double time) { return 0.01 * sine(1000, time); });
  host::Sound sound = host::excerpt(low, 8000);
  host::mix(sound, host::excerpt(high, 8000), 10);
  Words mixed;
  host::append_samples(sound, -20, 16, mixed);
  const auto power_at = [&](double hertz) {
    double sum = 0;
    for (std::size_t index = 0; index < mixed.size(); ++index) {
      sum += to_real(mixed[index]) * sine(hertz, static_cast<double>(index + 1) / kRate) / 8000;
    }
    return 2 * sum * sum;
  };
  CHECK_THAT(power_at(200) / power_at(1000), WithinAbs(10, 0.01));
  CHECK_THAT(power_at(200) + power_at(1000), WithinAbs(0.01, 1e-5));
  CHECK(mixed[5] % 256 == 0);
}

TEST_CASE("The scene trainer learns three sounds, and silence gets no class", "[scene]") {
  host::Training training = empty_training({"speech", "music", "car"}, kSceneParameters);
  for (int take = 0; take < 2; ++take) {
    add_recording(training, 0, clicks(3, 0.23 + 0.05 * take, take));
    add_recording(training, 1, chord(3, 220 + 70 * take, take));
    add_recording(training, 2, noise(3, 0.02, 0.95, take));
  }
  const host::TrainedModel trained = kind("scene").train(training);
  CHECK(trained.cross_validated.value_or(0) > 0.9);
  CHECK(trained.summary.back().starts_with("speech in noise, on held-out recordings"));

  Words words(16000);
  for (const Words& part : {chord(2, 250, 9), Words(8000), chord(1, 250, 9), Words(24000)}) {
    words.append_range(part);
  }
  const auto decisions =
      load("scene", trained.text)->reference(words, {}, Arithmetic::kFixed).value().decisions;
  const auto at = [&](double seconds) { return decisions.at(std::lround(seconds / 0.032)); };
  CHECK(at(0) == kSilence);
  CHECK(at(2.9) == 1);
  CHECK(at(3.4) == 1);  // a pause
  CHECK(at(5.7) == kSilence);
}

TEST_CASE("A class of silence is refused by name", "[scene]") {
  host::Training training = empty_training({"hiss", "quiet"}, kSceneParameters);
  add_recording(training, 0, noise(1, 0.1));
  add_recording(training, 1, Words(16000));
  CHECK_THROWS_WITH(kind("scene").train(training), Catch::Matchers::StartsWith("quiet: error:"));
}

}  // namespace earsim::test::sounds
