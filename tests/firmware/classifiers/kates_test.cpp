#include "firmware/host/kates/classifier.hpp"
#include "sounds.hpp"
#include "support/catch.hpp"

namespace earsim::test::sounds {

using Catch::Matchers::WithinAbs;
using host::Arithmetic;
using host::kates_features;

TEST_CASE("The Kates features of a flat spectrum follow from their formulas", "[kates]") {
  // An impulse lies in two frames, and gives each a flat spectrum.
  Words impulse(3200);
  impulse[1600 + 32] = kWordMax;
  const auto features =
      kates_features(impulse, GENERATE(Arithmetic::kFloating, Arithmetic::kFixed));
  REQUIRE(features.size() == 4);
  constexpr double kHarmonic64 = 4.743891;
  CHECK_THAT(std::exp2(features[0]), WithinAbs(64 / kHarmonic64, 0.01));
  CHECK_THAT(features[1], WithinAbs(0, 0.01));
  CHECK_THAT(features[2], WithinAbs(0, 0.01));
  // Two of 49 segments are about equal, and the rest 0: the ratio is sqrt(2 / 47).
  CHECK_THAT(std::exp2(features[3]), WithinAbs(std::sqrt(2 / 47.0), 0.002));
}

TEST_CASE("Integrated noise falls by about 6 dB an octave", "[kates]") {
  const auto features = kates_features(noise(0.2, 0.02, 0.98));
  CHECK_THAT(features[1], WithinAbs(-6, 1.5));
  CHECK_THAT(features[2], WithinAbs(-5.5, 0.7));
}

TEST_CASE("The Kates features do not depend on the level or on the arithmetic", "[kates]") {
  const auto loud = kates_features(noise(0.4, 0.05, 0.9));
  const auto quiet = kates_features(noise(0.4, 0.0005, 0.9), Arithmetic::kFixed);
  REQUIRE(quiet.size() == 8);
  for (std::size_t index = 0; index < loud.size(); ++index) {
    CHECK_THAT(quiet[index], WithinAbs(loud[index], 0.01));
  }
}

TEST_CASE("Silence has a flat spectrum and the largest modulation ratio", "[kates]") {
  const auto features =
      kates_features(Words(3200), GENERATE(Arithmetic::kFloating, Arithmetic::kFixed));
  CHECK_THAT(features[2], WithinAbs(0, 0.01));
  CHECK_THAT(std::exp2(features[3]), WithinAbs(100, 0.01));
  CHECK(kates_features(Words(3199)).empty());
}

TEST_CASE("The first block fills the window", "[kates]") {
  const std::vector<double> blocks = {1, 2, 3, 4, 5, 6, 7, 8};
  CHECK(host::kates_window(blocks, 1, 3) ==
        std::vector<double>{1, 2, 3, 4, 1, 2, 3, 4, 5, 6, 7, 8});
}

}  // namespace earsim::test::sounds
