// `earsim sweep` as its users run it.
#include "sim/sweep/sweep_bench.hpp"
#include "support/browser.hpp"

namespace earsim::test {
namespace {

TEST_CASE("each point equals its single run, and has its reason", "[sweep]") {
  const SweepBench bench;
  const json sweep = bench.sweep(
      "--audio a.wav -o out --vary memory.program=16,4096 --vary "
      "clock=0.32MHz,1.28MHz,2MHz,2.56MHz "
      "--objective power");
  CHECK(column(sweep, "status") == std::vector<json>{"infeasible", "infeasible", "infeasible",
                                                     "infeasible", "missed", "ok", "ok", "ok"});
  CHECK(column(sweep, "pareto") ==
        std::vector<json>{false, false, false, false, false, true, false, false});
  CHECK(sweep["points"][5]["settings"] == json{{"memory.program", "4096"}, {"clock", "1.28MHz"}});
  const json& unbuilt = sweep["points"][0];
  CHECK(unbuilt["reason"].get<std::string>() + '\n' == bench.shell(unbuilt["command"]).errors);
  for (int point = 4; point < 8; ++point) {
    CHECK(sweep["points"][point]["result"] == bench.rerun(sweep["points"][point]));
  }
  CHECK(bench.shell("wc -l <out/sweep.csv").output == "9\n");
  CHECK(json::parse(read_file(bench.folder.path("out/sweep.json"))) == sweep);
}

TEST_CASE("points that differ only in prices share a simulation", "[sweep]") {
  const SweepBench bench;
  const json first = bench.sweep("--audio a.wav -o out --vary supply=1V,1.1V --vary cfx.macs=1,2");
  CHECK(simulations(first) == 2);
  const json second = bench.sweep("--audio a.wav -o out --vary supply=1.2V --vary cfx.macs=1,2");
  CHECK(simulations(second) == 0);
  CHECK(second["points"][0]["result"] == bench.rerun(second["points"][0]));
  CHECK(second["points"][0]["result"]["power"]["total_mw"] >
        first["points"][0]["result"]["power"]["total_mw"]);
}

TEST_CASE("a change to any file that a point reads is seen", "[sweep]") {
  const SweepBench bench;
  std::filesystem::copy(project_path("firmware/hmm"), bench.folder.path("mine"),
                        std::filesystem::copy_options::recursive);
  bench.folder.write("parent.yaml", "format: 1\nextends: ezairo5900\n");
  bench.folder.write("chip.yaml", "format: 1\nextends: parent.yaml\n");
  bench.shell("touch mine/more.asm; echo '.include \"more.asm\"' >>mine/main.asm");
  const std::string arguments = "mine --platform chip.yaml --audio a.wav -o out --vary clock=2MHz";
  CHECK(simulations(bench.sweep(arguments)) == 1);
  CHECK(simulations(bench.sweep(arguments)) == 0);
  bench.save_demo("b.wav", 5);
  for (const char* change :
       {"printf '.section program\\nnop\\n' >mine/more.asm", "echo 'cfx.macs: 1' >>parent.yaml",
        "sed -i s/babble/crowd/ mine/models/mfcc_d_4.mmf", "mv b.wav a.wav"}) {
    CAPTURE(change);
    REQUIRE(bench.shell(change).status == 0);
    const json sweep = bench.sweep(arguments);
    CHECK(simulations(sweep) == 1);
    CHECK(sweep["points"][0]["result"] == bench.rerun(sweep["points"][0]));
  }
}

TEST_CASE("the lowest clock and supply pass, and a step less does not", "[sweep]") {
  const SweepBench bench;
  const json point = bench.sweep("--audio a.wav -o out --lowest clock,supply")["points"][0];
  REQUIRE(point["status"] == "ok");
  CHECK(point["result"] == bench.rerun(point));
  const double hertz = point["result"]["frame_cycles"].get<double>() * 250;
  const std::string run = "earsim run --audio a.wav --set clock=";
  CHECK(bench.shell(fmt::format("{}{}", run, hertz - 10e3)).status == 1);
  const double millivolts = std::stod(point["settings"]["supply"].get<std::string>());
  CHECK(bench.shell(fmt::format("{}{} --set supply={}mV", run, hertz, millivolts - 10)).status ==
        2);
}

TEST_CASE("a search goes on to the clock that a bound on load needs", "[sweep]") {
  const SweepBench bench;
  const std::string search = "--audio a.wav -o out --lowest clock --constraint ";
  const json point = bench.sweep(search + "'cfx_load<=50%'")["points"][0];
  CHECK(point["status"] == "ok");
  CHECK(point["result"]["cores"]["cfx"]["load"] == Approx(0.495).margin(0.005));
  const json hopeless = bench.sweep(search + "'latency<1ms'")["points"][0];
  CHECK(hopeless["status"] == "excluded");
  CHECK_THAT(hopeless["reason"].get<std::string>(), ContainsText("against latency<1ms"));
}

TEST_CASE("a study's own folder is not taken for the built-in firmware of its name", "[sweep]") {
  const SweepBench bench;
  REQUIRE(bench.shell("earsim new hmm").status == 0);
  bench.folder.write("s.yaml",
                     "{format: 1, firmware: ./hmm, variants: {half: {firmware: {gain: 0.25}}}}");
  const json point = bench.sweep("--study s.yaml --audio a.wav -o out")["points"][0];
  CHECK(point["status"] == "ok");
  CHECK(point["command"] == "earsim run ./hmm --set firmware.gain=0.25 --audio a.wav");

  const std::string one_point = "--audio a.wav -o out --vary ";
  CHECK(bench.sweep(one_point + "firmware=hmm")["points"][0]["firmware"] == "./hmm");
  const json by_default = bench.sweep(one_point + "cfx.macs=1")["points"][0];
  CHECK(by_default["result"] == bench.rerun(by_default));
}

TEST_CASE("a point warns of its audio as its single run does", "[sweep]") {
  const SweepBench bench;
  const json sweep =
      bench.sweep("--audio a.wav -o out --vary input.gain=0,-80 --vary cfx.macs=1,2");
  CHECK_THAT(sweep["points"][0]["result"]["warnings"].dump(), ContainsText("narrow-band"));
  CHECK_THAT(sweep["points"][3]["result"]["warnings"].dump(), ContainsText("silent"));
  for (const json& point : sweep["points"]) CHECK(point["result"] == bench.rerun(point));
}

TEST_CASE("a study file has variants and constraints, and its text stays text", "[sweep]") {
  const SweepBench bench;
  bench.folder.write("studies/s.yaml",
                     "format: 1\naudio: ../a.wav\nset: {clock: 2 MHz}\nvariants:\n"
                     "  '=1+1': {firmware.mfcc: 2}\n  '</script>': {firmware.mfcc: 8}\n"
                     "vary: {cfx.macs: [1, 2]}\nconstraints: [area < 0.999]\n");
  const json sweep = bench.sweep("--study studies/s.yaml -o out");
  CHECK(column(sweep, "status") == std::vector<json>{"ok", "excluded", "ok", "excluded"});
  CHECK(sweep["points"][2]["result"] == bench.rerun(sweep["points"][2]));
  CHECK_THAT(read_file(bench.folder.path("out/sweep.csv")), ContainsText("\n1,'=1+1,1,"));
  CHECK_THAT(read_file(bench.folder.path("out/sweep.html")), ContainsText("\"\\u003c/script"));

  bench.folder.write("bad.yaml", "format: 1\nvary:\n  clock: [1 MHz, fast]\n");
  const ProcessResult refused = bench.shell("earsim sweep --study bad.yaml -o never");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.errors, ContainsText("bad.yaml:3:"));
  CHECK_FALSE(is_folder(bench.folder.path("never")));
}

TEST_CASE("points are trained on one corpus and scored on another", "[sweep]") {
  const SweepBench bench;
  for (int clip = 0; clip < 4; ++clip) {
    const char* part = clip < 3 ? "train" : "test";
    bench.save_demo(fmt::format("{}/talk/{}.wav", part, clip), clip * 0.8, 0.8);
    bench.save_demo(fmt::format("{}/road/{}.wav", part, clip), 8 + clip * 0.8, 0.8);
  }
  const json sweep = bench.sweep(
      "--train-corpus train --corpus test -o out --vary firmware.mfcc=2,3 "
      "--vary firmware.tuned=false,true");
  CHECK(list_folder(bench.folder.path("out/models")).size() == 2);
  const json& point = sweep["points"][3];
  CHECK(point["result"]["accuracy"] == bench.rerun(point)["accuracy"]);
  CHECK(point["result"]["accuracy"]["frame"] > 0.7);
  CHECK(bench
            .shell("earsim train hmm --corpus train --set firmware.mfcc=3 -o m.mmf; cmp m.mmf " +
                   point["model"].get<std::string>())
            .status == 0);
}

TEST_CASE("a killed sweep resumes, and repeats no finished point", "[sweep]") {
  const SweepBench bench;
  const std::string arguments = "--audio a.wav --vary clock=1MHz..2MHz:40kHz";
  const ProcessResult killed =
      bench.shell("earsim sweep -j1 -o out " + arguments +
                  " &\n"
                  "until (($(ls out/cache | wc -l) >= 3)) || [[ -z $(jobs -r) ]]; do :; done\n"
                  "kill -KILL $!; wait; sleep 0.1; ls out/cache | wc -l");
  const json resumed = bench.sweep("-j3 -o out " + arguments);
  CHECK(simulations(resumed) == 26 - std::stoi(killed.output));
  CHECK(resumed["points"] == bench.sweep("-o fresh " + arguments)["points"]);
}

TEST_CASE("a crashed point does not end the study, and is not cached", "[sweep]") {
  const SweepBench bench;
  // Long enough that the first worker is still at it when the shell finds it.
  const std::string arguments = "-o out --vary cfx.macs=1,2 --engine interpreter";
  const ProcessResult result =
      bench.shell("earsim sweep -j1 --json - " + arguments +
                  " &\n"
                  "until worker=$(pgrep -P $!); [[ $worker || -z $(jobs -r) ]]; do :; done\n"
                  "kill -KILL $worker; wait $!");
  REQUIRE(result.status == 0);
  const json sweep = json::parse(result.output);
  CHECK(sweep["points"][0]["status"] == "crashed");
  CHECK_THAT(sweep["points"][0]["reason"].get<std::string>(), ContainsText("signal 9"));
  CHECK(sweep["points"][1]["status"] == "ok");
  CHECK(simulations(bench.sweep(arguments)) == 1);
}

TEST_CASE("the page plots, filters, sorts and tells of a point", "[sweep][browser]") {
  const SweepBench bench;
  bench.folder.write("s.yaml", "{format: 1, variants: {'</script><i id=x>': {}}}");
  bench.sweep(
      "--study s.yaml --audio a.wav -o out --vary clock=0.32MHz,1MHz,2MHz --vary cfx.macs=1,2");
  const char* script = R"js(
    const seen = [];
    const count = (selector) => seen.push(document.querySelectorAll(selector).length);
    const pick = (select, value) => {
      select.value = value;
      select.dispatchEvent(new Event("input", {bubbles: true}));
    };
    ["circle", "circle.failed", "circle.front", "#x"].forEach(count);
    pick(document.getElementById("show"), "ok");
    count("circle");
    pick(document.querySelectorAll("#filters select")[2], "2MHz");
    count("#table tbody tr");
    document.querySelector("#table button").click();
    seen.push(document.querySelector("#table td").textContent);
    document.querySelector("circle").dispatchEvent(new PointerEvent("pointerenter"));
    seen.push(document.querySelector("#tip:not([hidden]) b").textContent);
    document.querySelector("#table tbody tr").click();
    seen.push(document.querySelector("#chosen pre").textContent);
    document.title = seen.join("|");)js";
  CHECK(title_after_script(read_file(bench.folder.path("out/sweep.html")), script) ==
        "6|2|1|0|4|2|6|Point 5: ok|earsim run hmm --set clock=2MHz --set cfx.macs=2 --audio a.wav");
}

}  // namespace
}  // namespace earsim::test
