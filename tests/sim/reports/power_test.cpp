#include "sim/power/power.hpp"

#include "sim/power/operating_point.hpp"
#include "sim/reports/nested.hpp"
#include "sim/run/design.hpp"
#include "support/firmware_run.hpp"

namespace earsim::test {
namespace {

/// The JSON of a quarter of a second of noise, with those settings.
nlohmann::json priced(const std::vector<std::string>& settings, const char* firmware = "hmm") {
  static const TemporaryFolder folder;
  static const std::string audio = write_signal(folder, "noise.wav", 0.25, noise_signal(1));
  std::vector<std::string> arguments{"run", firmware, "--audio", audio};
  for (const std::string& setting : settings) arguments.insert(arguments.end(), {"--set", setting});
  return earsim_json(arguments);
}

double power_of(const nlohmann::json& run, const char* key = "total_mw") {
  return run["power"][key];
}

double component_of(const nlohmann::json& run, const char* name) {
  return named(run["power"]["components"], name)["mw"];
}

Settings settings_with(const std::vector<std::string>& assignments) {
  return resolve(request_for("fir", assignments)).settings;
}

TEST_CASE("each kind of event is priced as the manual says", "[power]") {
  const Settings settings = settings_with({"supply=1.2V", "memory.x=1024", "remainder.scale=2"});
  Counters counters{.cfx = {{.instructions = 1'000, .multiplies = 2'000, .x_accesses = 3'000}},
                    .system = {.cycles = 2'560'000, .input_samples = 16'000}};
  const Power power = estimate_power(settings, counters);
  const auto watts = [&](const char* name) {
    return std::ranges::find(power.components, name, &PowerComponent::name)->watts.value;
  };
  const double area = 1 - 3 * 0.018;
  CHECK(watts("CFX datapath") == Approx(2'000 * 8e-12 * 1.44));
  CHECK(watts("program memory") == Approx(1'000 * 22e-12 * 1.44));
  CHECK(watts("X memory") == Approx(3'000 * 16e-12 / 2 * 1.44));
  CHECK(watts("converters") == Approx(32e-6));
  CHECK(watts("clock tree") == Approx(2 * 19.5e-12 * 2.56e6 * area * 1.44));
  CHECK(watts("leakage") == Approx(2 * 25e-6 * area * 1.728));
}

TEST_CASE("functions, idle and fixed parts add up to the total, as do the components", "[power]") {
  const char* firmware = GENERATE("hmm", "ann", "fir", "hearing_aid");
  const char* gating = GENERATE("clock_gating=true", "clock_gating=false");
  CAPTURE(firmware, gating);
  const nlohmann::json run = priced({gating}, firmware);
  const auto total = Approx(power_of(run)).epsilon(1e-12);
  CHECK(sum_of(run["functions"], "mw") + power_of(run, "idle_mw") + power_of(run, "fixed_mw") ==
        total);
  CHECK(sum_of(run["power"]["components"], "mw") == total);
  CHECK(power_of(run, "dynamic_mw") + power_of(run, "static_mw") + power_of(run, "analog_mw") ==
        total);
  CHECK((power_of(run, "idle_mw") > 0) == (gating == std::string("clock_gating=false")));
  CHECK(power_of(run, "low_mw") < power_of(run));
  CHECK(power_of(run, "high_mw") > power_of(run));
}

TEST_CASE("power rises with cepstra, clock and supply", "[power]") {
  const double usual = power_of(priced({}));
  CHECK(power_of(priced({"firmware.mfcc=2"})) < usual);
  CHECK(power_of(priced({"firmware.mfcc=8"})) > usual);
  CHECK(power_of(priced({"clock=1.28MHz"})) < usual);
  CHECK(power_of(priced({"clock=5.12MHz"})) > usual);
  CHECK(power_of(priced({"supply=0.9V"})) < usual);
}

TEST_CASE("dynamic energy follows the square of the supply", "[power]") {
  const nlohmann::json usual = priced({});
  const nlohmann::json low = priced({"supply=0.8V"});
  CHECK(power_of(low, "dynamic_mw") == Approx(0.64 * power_of(usual, "dynamic_mw")));
  CHECK(named(low["functions"], "viterbi")["nj_per_frame"] ==
        Approx(0.64 * named(usual["functions"], "viterbi")["nj_per_frame"].get<double>()));
}

TEST_CASE("firmware that spins costs far more than firmware that sleeps", "[power]") {
  const NestedFirmware firmware;
  const nlohmann::json sleeping = earsim_json(firmware.run());
  const nlohmann::json spinning = earsim_json(firmware.run({"--set", "firmware.sleeps=false"}));
  CHECK(power_of(spinning) > 2 * power_of(sleeping));
  CHECK(power_of(sleeping) == Approx(power_of(sleeping, "asleep_mw")).epsilon(0.01));
}

TEST_CASE("blocks that are off cost nothing, and are called off", "[power]") {
  const NestedFirmware firmware;
  const nlohmann::json run = earsim_json(firmware.run());
  for (const char* name : {"HEAR datapath", "HEAR control", "Y memory", "output stage"}) {
    CHECK(component_of(run, name) == 0);
  }
  CHECK(component_of(priced({}, "fir"), "output stage") == Approx(20e3 * 2e-9 * 1e3).epsilon(0.01));
  CHECK_THAT(output_of(firmware.run()), Catch::Matchers::Matches("[^]*output stage +off\n[^]*"));
}

TEST_CASE("the range is the measurement's at the fitted point, and wider away from it", "[power]") {
  const auto width = [](const nlohmann::json& run) {
    return (power_of(run, "high_mw") - power_of(run, "low_mw")) / power_of(run);
  };
  CHECK(width(priced({"uncertainty.measurement=0"})) < 0.005);
  CHECK(width(priced({"uncertainty.measurement=0", "clock=10MHz"})) > 0.3);
  CHECK(width(priced({"uncertainty.measurement=0", "uncertainty.assumed=1", "clock=10MHz"})) <
        1e-9);
  CHECK(power_of(priced({}), "fitted_share") == Approx(0.73).margin(0.03));
  CHECK(power_of(priced({"remainder.scale=1"}), "fitted_share") == 0);
}

TEST_CASE("an operating point beyond the limit is refused", "[power]") {
  check_refused({"run", "--set", "clock=30MHz"}, "raise 'supply' to 1.129 V");
  check_refused({"run", "--set", "hear.clock=30MHz"}, "hear.clock=30 MHz is beyond");
  check_refused({"run", "--set", "clock=500MHz"}, "no allowed supply");
  check_refused({"run", "--set", "supply=0.681V"}, "raise 'supply' to 0.682 V");
  check_refused({"run", "--set", "supply=0.5V"}, "give 0.6 V to 1.5 V");
  check_refused({"run", "--set", "supply=1.8V"}, "give 0.6 V to 1.5 V");
  CHECK(lowest_supply(settings_with({"clock=20.48MHz"})) == 1);
  const Settings slowest = settings_with({"supply=0.682V"});
  CHECK(highest_clock(slowest, 0.682) >= 2.56e6);
  CHECK(highest_clock(slowest, 0.681) < 2.56e6);
}

TEST_CASE("battery life names the loads that it leaves out, and takes them as settings",
          "[power]") {
  const Battery bare = battery_life(settings_with({}), 0.225e-3);
  CHECK(bare.chosen.hours == Approx(1000));
  CHECK(bare.cells.size() == 4);
  CHECK(bare.left_out() == std::vector<std::string>{"microphones", "receiver", "regulator"});
  const Battery whole =
      battery_life(settings_with({"load.microphones=50uW", "load.receiver=0.65mW",
                                  "load.regulator=0.75", "battery.capacity=80mAh"}),
                   0.225e-3);
  CHECK(whole.chosen.hours == Approx(100));
  CHECK(whole.left_out().empty());

  const nlohmann::json run = priced({"load.microphones=50uW"});
  CHECK(run["battery"]["loads_mw"]["receiver"].is_null());
  CHECK(run["settings"]["load.receiver"] == "not_modelled");
  CHECK_THAT(output_of({"run", "fir"}), ContainsText("not modelled: microphones, receiver"));
}

}  // namespace
}  // namespace earsim::test
