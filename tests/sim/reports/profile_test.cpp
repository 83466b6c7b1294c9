#include "isa/text/text_file.hpp"
#include "models/chip.hpp"
#include "sim/host/hash.hpp"
#include "sim/reports/nested.hpp"

namespace earsim::test {
namespace {

nlohmann::json profile_of(std::vector<std::string> arguments, const TemporaryFolder& folder) {
  arguments.insert(arguments.end(), {"--profile", folder.path("profile.json")});
  output_of(arguments);
  return nlohmann::json::parse(read_file(folder.path("profile.json")));
}

TEST_CASE("calls, self and inclusive cycles, stalls and latency are as counted by hand",
          "[profile]") {
  const NestedFirmware firmware;
  const char* engine = GENERATE("jit", "interpreter");
  if (engine == std::string("jit") && !jit_available()) return;
  const nlohmann::json profile = profile_of(firmware.run({"--engine", engine}), firmware.folder);
  const auto check = [&](const char* name, int calls, int self, int inclusive, int branch_stalls) {
    const nlohmann::json& row = named(profile["functions"], name);
    CAPTURE(engine, row);
    CHECK(row["calls"] == calls);
    for (const char* figure : {"min", "mean", "max"}) {
      CHECK(row["cycles_per_frame"][figure] == self);
      CHECK(row["inclusive_per_frame"][figure] == inclusive);
    }
    CHECK(row["cycles_in_busiest_frame"] == self);
    CHECK(row["stalls"]["branch"] == branch_stalls);
  };
  check("boot", 0, 3, 3, 1);
  check("on_audio", 1, 11, 27, 3);
  check("outer", 1, 6, 16, 3);
  check("inner", 2, 10, 10, 2);
  CHECK(profile["cores"]["cfx"]["stalls"] ==
        nlohmann::json{
            {"branch", 9}, {"interrupt", 2}, {"wait", 1}, {"conflict", 0}, {"multiplier", 0}});
  CHECK(profile["latency"]["to"] == "decision");
  CHECK(profile["latency"]["worst_seconds"] == Approx(25 / 2.56e6));
  CHECK(
      named(profile["memory_map"], "ring") ==
      nlohmann::json{{"memory", "shared"}, {"address", 0x4000}, {"words", 128}, {"name", "ring"}});
}

TEST_CASE("the cycles of the lines, and of the functions, add up to the cores'", "[profile]") {
  const TemporaryFolder folder;
  const char* firmware = GENERATE("hmm", "wann", "hearing_aid");
  const std::string audio = write_signal(folder, "noise.wav", 1, noise_signal(1));
  const nlohmann::json profile = profile_of({"run", firmware, "--audio", audio}, folder);
  CAPTURE(firmware);
  double functions = 0;
  for (const nlohmann::json& row : profile["functions"]) {
    functions += row["cycles_per_frame"]["mean"].get<double>();
    CHECK(row["inclusive_per_frame"]["mean"] >= row["cycles_per_frame"]["mean"]);
    CHECK(row["cycles_in_busiest_frame"] <= row["cycles_per_frame"]["max"]);
  }
  const double cores = profile["cores"]["cfx"]["cycles_per_frame"].get<double>() +
                       profile["cores"]["hear"]["cycles_per_frame"].get<double>();
  CHECK(functions == Approx(cores));
  CHECK(sum_of(profile["lines"], "cycles") == Approx(cores));
  CHECK(sum_of(profile["functions"], "cycles_in_busiest_frame") >= cores);
}

TEST_CASE("the latency of hmm takes in the frames that its deltas and its pipeline wait",
          "[profile]") {
  const nlohmann::json run = earsim_json({"run"});
  const double viterbi = named(run["functions"], "viterbi")["cycles_per_frame"]["max"];
  CHECK(run["latency"]["worst_seconds"] == Approx((3 * 10240 + viterbi) / 2.56e6).margin(40e-6));
  CHECK(run["overlap"] == Approx(viterbi / 10240).margin(0.005));
}

TEST_CASE("firmware without frames gets its figures by the second, and every report", "[profile]") {
  const NestedFirmware firmware("");
  const TemporaryFolder& folder = firmware.folder;
  const nlohmann::json profile = profile_of(
      firmware.run({"--html", folder.path("page.html"), "--trace", folder.path("trace.json")}),
      folder);
  const nlohmann::json& outer = named(profile["functions"], "outer");
  CHECK(outer["calls"] == Approx(250));
  CHECK(outer["inclusive_per_second"] == Approx(16 * 250));
  CHECK(outer["inclusive_per_frame"].is_null());
  CHECK(profile["latency"].is_null());
  CHECK_THAT(read_file(folder.path("page.html")), ContainsText(">Not checked<"));
  CHECK_THAT(read_file(folder.path("trace.json")), ContainsText("\"outer\""));
}

TEST_CASE("the listing gives each instruction its executions and cycles", "[profile]") {
  const NestedFirmware firmware;
  CHECK_THAT(output_of(firmware.run({"--listing", "-"})),
             Catch::Matchers::Matches("[^]*\n +2 +4  [^\n]*\\.asm:\\d+ +ret\n[^]*"));
}

TEST_CASE("a name like a formula stays text in CSV", "[profile]") {
  const NestedFirmware firmware;
  // In its own folder, the source's path begins with its name.
  const ProcessResult result =
      run_process({"env", "-C", firmware.folder.path("<b>"), earsim_path(), "run", ".", "--audio",
                   firmware.audio, "--listing", "lines.csv", "--profile", "profile.csv",
                   "--memory-map", "map.csv"});
  REQUIRE(result.status == 0);
  const std::string lines = read_file(firmware.folder.path("<b>/lines.csv"));
  CHECK(lines.starts_with("file,line,function,executions,cycles\n'=1+1.asm,"));
  const std::string profile = read_file(firmware.folder.path("<b>/profile.csv"));
  CHECK(split_lines(profile).size() == 5);
  CHECK(profile.starts_with("name,core,basis,cycles_per_frame_min,"));
  CHECK_THAT(read_file(firmware.folder.path("<b>/map.csv")), ContainsText("x,0,1,verdict\n"));
}

TEST_CASE("no report or trace changes any result", "[profile][trace][page]") {
  const TemporaryFolder folder;
  const char* firmware = GENERATE("hmm", "hearing_aid");
  const std::string audio = write_signal(folder, "noise.wav", 0.3, noise_signal(1));
  const auto result_with = [&](const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"run", firmware,      "--audio",
                                       audio, "--audio-out", folder.path("out.wav")};
    for (const std::string& option : options) {
      arguments.insert(arguments.end(), {option, folder.path("file" + option)});
    }
    if (!options.empty()) arguments.insert(arguments.end(), {"--frames", "3..9"});
    nlohmann::json json = earsim_json(arguments);
    json["host"] = content_hash(read_file(folder.path("out.wav")));
    return json;
  };
  CHECK(result_with({}) == result_with({"--html", "--profile", "--listing", "--memory-map",
                                        "--trace", "--vcd", "--instruction-trace"}));
}

}  // namespace
}  // namespace earsim::test
