#include <fmt/core.h>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/firmware_run.hpp"
#include "support/htk.hpp"

namespace earsim {
namespace {

Design design_for(const test::HviteRun& hvite, const std::string& placement = "dual_core") {
  DesignRequest request = test::request_for(
      "hmm",
      {fmt::format("firmware.penalty={}", hvite.penalty), "firmware.placement=" + placement});
  request.model = hvite.model_path();
  request.htk_config = hvite.config_path();
  return resolve(request);
}

TEST_CASE("the chip's features are HCopy's, and its decisions HVite's, on every clip", "[hmm]") {
  REQUIRE_SHARED();
  const test::HviteRun& hvite = test::hvite_runs().front();
  const std::string placement = GENERATE("dual_core", "mel_on_hear", "cfx_only");
  const Design design = design_for(hvite, placement);
  for (const std::string clip : test::kHtkClips) {
    CAPTURE(placement, clip);
    const std::vector<Word24> samples = test::samples_of(test::htk_clip_path(clip));
    const test::FirmwareRun run = test::run_firmware(design, samples);
    CHECK(test::rms_difference(run.probes.at("features"), test::hcopy_features(clip, "mfcc_d_4")) <
          0.05);
    CHECK(test::share_agreeing(run.decisions, design.labels, hvite.decisions(clip)) >= 0.99);
    CHECK_THAT(test::difference_from_reference(run, design, samples), Catch::Matchers::Equals(""));
  }
}

TEST_CASE("every model from HTK decides as it does in HVite", "[hmm]") {
  REQUIRE_SHARED();
  const test::HviteRun hvite = GENERATE(from_range(test::hvite_runs()));
  const Design design = design_for(hvite);
  const host::Parameters parameters = firmware_parameters(design.settings);
  for (const std::string clip : test::kHtkClips) {
    CAPTURE(hvite.name, clip);
    const std::vector<Word24> samples = test::samples_of(test::htk_clip_path(clip));
    const auto agreement = [&](host::Arithmetic arithmetic) {
      const auto reference = design.model->reference(samples, parameters, arithmetic);
      return test::share_agreeing(reference.value_or(host::Reference{}).decisions, design.labels,
                                  hvite.decisions(clip));
    };
    CHECK(agreement(host::Arithmetic::kFloating) == 1);
    CHECK(agreement(host::Arithmetic::kFixed) >= 0.99);
    if (clip != "speech_2") continue;
    CHECK_THAT(
        test::difference_from_reference(test::run_firmware(design, samples), design, samples),
        Catch::Matchers::Equals(""));
  }
}

}  // namespace
}  // namespace earsim
