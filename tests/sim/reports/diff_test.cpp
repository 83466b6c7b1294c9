#include "sim/reports/nested.hpp"

namespace earsim::test {
namespace {

struct SavedRuns {
  std::string save(const std::string& name, const std::string& setting) const {
    run_earsim({"run", "--audio", audio, "--set", setting, "--json", folder.path(name)});
    return folder.path(name);
  }

  TemporaryFolder folder;
  std::string audio = write_signal(folder, "noise.wav", 0.25, noise_signal(1));
  std::string four = save("four.json", "firmware.mfcc=4");
  std::string eight = save("eight.json", "firmware.mfcc=8");
};

TEST_CASE("diff gives the changed settings, then cycles and energy by function", "[diff]") {
  const SavedRuns runs;
  const nlohmann::json diff = earsim_json({"diff", runs.four, runs.eight});
  CHECK(diff["settings"]["firmware.mfcc"] == nlohmann::json{{"a", "4"}, {"b", "8"}});
  CHECK(diff["settings"].contains("image_hash"));
  CHECK_FALSE(diff["settings"].contains("clock"));
  const nlohmann::json& viterbi = named(diff["functions"], "viterbi");
  CHECK(viterbi["cycles"]["b"] > viterbi["cycles"]["a"]);
  CHECK(viterbi["mw"]["b"] > viterbi["mw"]["a"]);
  CHECK(named(diff["functions"], "fft")["cycles"] == nlohmann::json{{"a", 521}, {"b", 521}});

  const std::string text = output_of({"diff", runs.four, runs.eight});
  CHECK(text.find("firmware.mfcc") < text.find("viterbi"));
  CHECK_THAT(output_of({"diff", runs.four, runs.four}), ContainsText("none changed"));
}

TEST_CASE("--fail-above fails on growth beyond its limit, and on a run that failed", "[diff]") {
  const SavedRuns runs;
  const auto status = [](const std::string& before, const std::string& after, const char* limit) {
    return run_earsim({"diff", before, after, "--fail-above", limit}).status;
  };
  for (const char* limit : {"power=2%", "power=1uW", "cfx=10%", "viterbi=20cycles", "memory=0"}) {
    CAPTURE(limit);
    CHECK(status(runs.four, runs.eight, limit) == 1);
    CHECK(status(runs.eight, runs.four, limit) == 0);
    CHECK(status(runs.four, runs.four, limit) == 0);
  }
  CHECK(status(runs.four, runs.eight, "power=20%") == 0);
  CHECK(status(runs.four, runs.eight, "fft=0%") == 0);
  CHECK(status(runs.four, runs.save("late.json", "clock=0.3MHz"), "power=2%") == 1);
}

TEST_CASE("diff refuses limits and files that it cannot use", "[diff]") {
  const SavedRuns runs;
  check_refused({"diff", runs.four, runs.eight, "--fail-above", "power=2"}, "is no limit");
  check_refused({"diff", runs.four, runs.eight, "--fail-above", "powr=2%"}, "did you mean 'power'");
  const auto refused = [&](const std::string& text, const std::string& message) {
    check_refused({"diff", runs.four, runs.folder.write("bad.json", text)}, message);
  };
  refused("{\n\"schema\": 1,,", "line 2");
  refused(R"({"schema": 2})", "schema 2");
  refused(R"({"schema": 1, "accuracy": {}})", "no result of `earsim run --json`");
  refused("[]", "no result of `earsim run --json`");
  refused(std::string(100'000, '['), "nests more than");
}

}  // namespace
}  // namespace earsim::test
