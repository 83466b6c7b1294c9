#include <fmt/format.h>

#include "sim/calibrate/least_squares.hpp"
#include "sim/reports/nested.hpp"

namespace earsim::test {
namespace {

TEST_CASE("least squares keeps unknowns from going negative", "[calibrate]") {
  // Unconstrained, this is solved by (1, -0.01).
  const auto sure = fit_non_negative({{1, 0}, {1, 1}, {0, 1}}, {1, 0.99, -0.01}, {1, 1});
  CHECK(sure[0].value == Approx(0.995));
  CHECK(sure[1].value == 0);
  CHECK(sure[1].determined);
}

TEST_CASE("least squares gives standard errors, and finds what the rows leave free",
          "[calibrate]") {
  const auto mean = fit_non_negative({{1}, {1}, {1}, {1}}, {0.9, 1.1, 0.9, 1.1}, {3});
  CHECK(mean[0].value == Approx(1));
  CHECK(mean[0].error.value_or(0) == Approx(std::sqrt(0.04 / 3) / 2));

  const auto twins = fit_non_negative({{1, 1, 0}, {2, 2, 1}}, {4, 11}, {1, 1, 1});
  CHECK_FALSE(twins[0].determined);
  CHECK_FALSE(twins[1].determined);
  CHECK(twins[0].value == Approx(2).epsilon(1e-3));
  CHECK(twins[2].determined);
  CHECK(twins[2].value == Approx(3).epsilon(1e-3));
  CHECK_FALSE(twins[2].error);
}

TEST_CASE("the shipped platform holds calibrate's fit to the published 0.225 mW", "[calibrate]") {
  const TemporaryFolder folder;
  const std::string fitted = folder.path("fitted.yaml");
  const nlohmann::json fit = earsim_json(
      {"calibrate", project_path("platforms/measurements/dong2007.yaml"), "-o", fitted});
  INFO("if the firmware has changed, end platforms/ezairo5900.yaml with the keys of:\n"
       << read_file(fitted));
  CHECK(earsim_json({"run"})["power"]["total_mw"] == Approx(0.225).margin(0.0005));
  CHECK(earsim_json({"run", "--platform", fitted})["power"]["total_mw"] ==
        Approx(0.225).epsilon(1e-5));
  const nlohmann::json& scale = fit["coefficients"][0];
  CHECK(scale["before"] == Approx(scale["value"].get<double>()).epsilon(0.003));
}

TEST_CASE("calibrate recovers known coefficients from runs", "[calibrate]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "bench/noise.wav", 0.25, noise_signal(1));
  const std::string silicon = folder.write("silicon.yaml", R"({format: 1, extends: ezairo5900,
    energy.fetch: 31 pJ, energy.data_access: 9 pJ, energy.conversion: 3 nJ,
    remainder.clock: 12 pJ, remainder.leakage: 40 uW})");
  folder.write("bench/start.yaml", "{format: 1, extends: ezairo5900}");
  std::string measurements = R"(format: 1
platform: start.yaml
fit: [energy.fetch, energy.data_access, energy.conversion, remainder.clock, remainder.leakage]
runs:
)";
  double last_power = 0;
  for (const auto& [firmware, key, value] :
       std::vector<std::array<std::string, 3>>{{"hmm", "firmware.mfcc", "12"},
                                               {"hmm", "firmware.placement", "cfx_only"},
                                               {"hmm", "clock", "8MHz"},
                                               {"hmm", "supply", "0.8V"},
                                               {"hmm", "supply", "1.3V"},
                                               {"fir", "supply", "1V"},
                                               {"hmm", "supply", "1V"}}) {
    last_power = earsim_json({"run", firmware, "--audio", audio, "--platform", silicon, "--set",
                              fmt::format("{}={}", key, value)})["power"]["total_mw"];
    measurements +=
        fmt::format("- {{firmware: {}, audio: noise.wav, set: {{{}: {}}}, power: {} mW}}\n",
                    firmware, key, value, last_power);
  }
  const std::string fitted = folder.path("fitted.yaml");
  const nlohmann::json fit =
      earsim_json({"calibrate", folder.write("bench/runs.yaml", measurements), "-o", fitted});
  const std::array truth{31e-12, 9e-12, 3e-9, 12e-12, 40e-6};
  for (std::size_t index = 0; index < truth.size(); ++index) {
    CAPTURE(fit["coefficients"][index]);
    CHECK(fit["coefficients"][index]["value"] == Approx(truth[index]).epsilon(1e-4));
    CHECK(fit["coefficients"][index]["determined"] == true);
  }
  CHECK(fit["rms_residual"] < 1e-6);
  CHECK_THAT(read_file(fitted), ContainsText(R"(extends: "bench/start.yaml")"));
  CHECK(earsim_json({"run", "--audio", audio, "--platform", fitted})["power"]["total_mw"] ==
        Approx(last_power).epsilon(1e-5));
}

TEST_CASE("calibrate says what one run cannot determine", "[calibrate]") {
  const std::string platform = "platforms/measurements/dong2007.yaml";
  const std::string text =
      output_of({"calibrate", project_path(platform), "--fit", "remainder.clock", "--fit",
                 "remainder.leakage", "--fit", "energy.output_sample"});
  CHECK_THAT(text, ContainsText("others can make up for it"));
  CHECK_THAT(text, ContainsText("no run spends it"));
  CHECK_THAT(text, ContainsText("confirms nothing"));
}

TEST_CASE("calibrate refuses what it cannot fit", "[calibrate]") {
  const TemporaryFolder folder;
  const auto refused = [&](const std::string& entries, const std::string& message) {
    check_refused({"calibrate", folder.write("m.yaml", "{format: 1, " + entries + "}")}, message);
  };
  refused("runs: []", "no run");
  refused("platform: wid, runs: [{power: 1 mW}]", "m.yaml:1:13: error: ");
  refused("runs: [{power: 0.225}]", "needs its unit");
  refused("runs: [{power: -1 mW}]", "'power' cannot be");
  refused("runs: [{power: 1 W}], fit: energy.fetch", "would have to be");
  refused("runs: [{power: 1 mW}], fit: energy.fetsh", "did you mean 'energy.fetch'");
  refused("runs: [{power: 1 mW}], fit: [remainder.scale, remainder.clock]", "one or the other");
  refused("runs: [{power: 1 mW, set: {remainder.scale: 2}}]", "no run can set it");
  refused("runs: [{power: 1 mW, set: {clock: 0.3 MHz}}]", "fails in simulation");
}

}  // namespace
}  // namespace earsim::test
