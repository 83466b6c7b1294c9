// The firmware itself, on the simulated chip.
#include "sounds.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/firmware_run.hpp"

namespace earsim::test::sounds {
namespace {

/// Ordinary sounds between the extremes of level and of spectrum.
Words ordeal() {
  const auto square = [](double hertz) {
    return sampled(0.45, [=](double time) { return sine(hertz, time + 1e-5) > 0 ? 1.0 : -1.0; });
  };
  Words impulse(7000);
  impulse[5000] = kWordMin;
  Words words;
  for (const Words& part :
       {Words(3300), clicks(1.5, 0.3), square(8000), Words(7000, kWordMin), noise(0.45, 2e-7),
        square(125), impulse, chord(0.6, 220), Words(18000), noise(0.45, 1), noise(0.45, 1e-4),
        sampled(0.45, [](double time) { return sine(7800, time); }), noise(0.5, 0.02, 0.99)}) {
    words.append_range(part);
  }
  return words;
}

void check_against_reference(const Design& design, const Words& words) {
  const FirmwareRun run = run_firmware(design, words);
  CHECK_THAT(difference_from_reference(run, design, words), Catch::Matchers::Equals(""));
  CHECK(run.saturations == 0);
  CHECK(run.overruns == 0);
}

}  // namespace

TEST_CASE("The classifiers equal their references bit for bit, and never saturate",
          "[classifier_chip]") {
  const auto [firmware, setting] = GENERATE(table<std::string, std::string>({
      {"ann", "firmware.threshold=0.9"},
      {"wann", "firmware.window=5"},
      {"dhmm", "firmware.codebook=4"},
      {"scene", "firmware.smoothing=0.3s"},
  }));
  INFO(firmware);
  check_against_reference(resolve(request_for(firmware, {setting})), ordeal());
}

TEST_CASE("The smallest and the largest discrete HMMs run on the chip", "[classifier_chip]") {
  const auto [states, codebook] = GENERATE(table<double, double>({{1, 2}, {4, 6}}));
  const Words words = ordeal();
  host::Training training =
      empty_training({"a", "b", "c", "d"}, {{"states", states}, {"codebook", codebook}});
  for (int label = 0; label < 4; ++label) {
    add_recording(training, label,
                  {words.begin() + label * 28000, words.begin() + (label + 1) * 28000});
  }
  DesignRequest request = request_for("dhmm", {});
  request.model_in_memory = {"trained", kind("dhmm").train_runs(training, 1).front()};
  check_against_reference(resolve(request), words);
}

TEST_CASE("The classifiers equal their references on real audio", "[classifier_chip]") {
  REQUIRE_SHARED();
  const Design design = resolve(request_for(GENERATE("ann", "wann", "dhmm", "scene"), {}));
  const Words words = read_recording(shared_path("htk/wav/scene.wav"), {}).words;
  check_against_reference(design, words);
}

}  // namespace earsim::test::sounds
