// The comparison with a model's reference, on firmware that goes wrong late or out of step.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sim/check/golden/frame_pairs.hpp"
#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// The parameters of silent_scene.asm.
struct Misbehaviour {
  int from = 0;
  int value = 0;
  int samples = 1;
};

nlohmann::json check_silent_scene(int frames, const Misbehaviour& misbehaviour, int status) {
  constexpr int kHop = 512;
  const TemporaryFolder folder;
  folder.write(
      "firmware/firmware.yaml",
      fmt::format("format: 1\nsources: [\"{}\"]\nsample_rate: 16 kHz\nhop: {}\n"
                  "model: {{kind: scene}}\nparameters:\n"
                  "  from: {{type: integer, default: {}, min: 0, max: 30000, description: x}}\n"
                  "  value: {{type: integer, default: {}, min: 0, max: 1, description: x}}\n"
                  "  samples: {{type: integer, default: {}, min: 0, max: 9, description: x}}\n",
                  project_path("tests/sim/check/silent_scene.asm"), kHop, misbehaviour.from,
                  misbehaviour.value, misbehaviour.samples));
  AudioWriter writer(folder.path("silence.flac"), 16000, 1);
  const std::vector<Word24> hop(kHop);
  for (int frame = 0; frame < frames; ++frame) writer.write(hop);
  writer.commit();
  return earsim_json({"check", folder.path("firmware"), "--audio", folder.path("silence.flac"),
                      "--model", built_in_path("firmware/scene/models/scene.model")},
                     status);
}

}  // namespace

TEST_CASE("the reference is compared to the end of a long recording", "[check][golden]") {
  // Ten minutes are 18,750 frames.
  const nlohmann::json result = check_silent_scene(19'000, {.from = 18'990, .value = 1}, 1);
  CHECK(result["golden"][0]["frames"] == 19'000);
  CHECK(result["stages"][0]["frames"] == 1875);
  REQUIRE(result["findings"].size() == 1);
  CHECK(result["findings"][0]["count"] == 10);
  CHECK(result["findings"][0]["message"] ==
        "in frame 18990, speech_in_noise is 1, but the reference has 0");
}

TEST_CASE("a probe must be sampled as often as the reference has frames", "[check][golden]") {
  CHECK(check_silent_scene(100, {}, 0)["golden"][0]["frames"] == 100);
  const auto [misbehaviour, first_frame, message] = GENERATE(table<Misbehaviour, int, std::string>({
      {{.from = 90, .samples = 2}, 100, "110 frames, but the reference has values up to frame 99"},
      {{.from = 90, .samples = 0}, 90, "90 frames, but the reference has values up to frame 99"},
      {{.from = 0, .samples = 0}, 0, "so the comparison covers no frame"},
  }));
  const nlohmann::json finding = check_silent_scene(100, misbehaviour, 1)["findings"][0];
  CHECK(finding["first_frame"] == first_frame);
  CHECK_THAT(finding["message"], ContainsText(message));
}

TEST_CASE("frames pair up in order, and only so many wait", "[check][golden]") {
  const Mark mark;
  check::FramePairs pairs(1, 3);
  std::vector<double> seen;
  const auto take = [&] {
    pairs.take([&](std::uint64_t frame, const Mark&, auto sampled, const double* expected) {
      seen.insert(seen.end(), {static_cast<double>(frame), sampled[0], *expected});
    });
  };
  pairs.add_expected(std::vector{10.0});
  for (const double value : {1, 2, 3, 4}) pairs.add_sample(mark, {&value, 1});
  take();
  // There is room again, but a later sample would meet the wrong frame.
  pairs.add_sample(mark, std::vector{5.0});
  pairs.add_expected(std::vector{20.0, 30.0, 40.0, 50.0});
  take();
  CHECK(seen == std::vector<double>{0, 1, 10, 1, 2, 20, 2, 3, 30});
  CHECK(pairs.expected() == 5);
}

}  // namespace earsim::test
