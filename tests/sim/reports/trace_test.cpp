#include <map>
#include <sstream>

#include "sim/reports/nested.hpp"

namespace earsim::test {
namespace {

TEST_CASE("the Chrome trace has the profile's cycles on its tracks, and its power", "[trace]") {
  const TemporaryFolder folder;
  const std::string path = folder.path("trace.json");
  const nlohmann::json run = earsim_json({"run", "--trace", path, "--frames", "100..109"});
  std::map<int, std::string> tracks;
  std::map<std::pair<std::string, std::string>, double> cycles;
  std::map<std::string, std::vector<double>> counters;
  const nlohmann::json trace = nlohmann::json::parse(read_file(path));
  for (const nlohmann::json& event : trace["traceEvents"]) {
    if (event["name"] == "thread_name") tracks[event["tid"]] = event["args"]["name"];
    if (event["ph"] == "M") continue;
    // Frame 100 is complete 408 ms into the audio, which begins a few cycles after reset.
    CHECK((event["ts"] >= 408'000 && event["ts"] < 448'100));
    if (event["ph"] == "C") counters[event["name"]].push_back(event["args"].front());
    if (event["ph"] != "X") continue;
    cycles[{tracks.at(event["tid"]), event["name"]}] += event["args"]["cycles"].get<double>();
  }
  for (const nlohmann::json& function : run["functions"]) {
    CAPTURE(function["name"]);
    CHECK(cycles[{function["core"] == "cfx" ? "CFX" : "HEAR", function["name"]}] / 10 ==
          Approx(function["cycles_per_frame"]["mean"].get<double>()).epsilon(0.01));
  }
  CHECK(cycles[{"IOC", "collect a block"}] == 10 * 10240);
  CHECK(cycles[{"CFX calls", "interrupt FIFO0"}] > cycles[{"CFX", "viterbi"}]);
  CHECK(std::ranges::max(counters["FIFO 0"]) == 128);
  // The history of cepstra is full as the window begins, long before it first changes in it.
  CHECK(counters["FIFO 1"].front() == std::ranges::max(counters["FIFO 1"]));
  REQUIRE(counters["chip power"].size() == 10);
  CHECK(counters["chip power"][5] == Approx(run["power"]["total_mw"].get<double>()).epsilon(0.005));
}

/// Firmware without frames, from the body of its `boot`.
struct TracedFirmware {
  explicit TracedFirmware(const std::string& boot) {
    folder.write("firmware.yaml", "{format: 1, sources: [main.asm], sample_rate: 16 kHz}");
    folder.write("main.asm",
                 ".entry boot\n.include \"lib/registers.asm\"\n.section program\n"
                 ".function boot\n" +
                     boot + ".endfunction\n");
  }

  std::string trace(const char* option, const char* frames) const {
    return output_of({"run", folder.path(), "--audio", audio, option, "-", "--frames", frames});
  }

  TemporaryFolder folder;
  std::string audio = write_signal(folder, "noise.wav", 0.1, noise_signal(1));
};

TEST_CASE("calls that fill the whole trace are written outermost first", "[trace]") {
  const TracedFirmware firmware(R"(
        set_register IOC_ENABLE, 0  ; which starts the audio
        call outer
        halt
outer:  call inner
        ret
inner:  loop #1000, @done
        loop #100, @pass
        nop
@pass:  nop
@done:  ret
)");
  const std::string text = firmware.trace("--trace", "3");
  REQUIRE_THAT(text, ContainsText(R"("inner")"));
  CHECK(text.find(R"("outer")") < text.find(R"("inner")"));
}

/// Each signal's changes, by name, from the text of a VCD file.
std::map<std::string, std::map<std::uint64_t, std::uint64_t>> waveforms_of(
    const std::string& text) {
  std::map<std::string, std::string> names;
  std::map<std::string, std::map<std::uint64_t, std::uint64_t>> waves;
  std::istringstream words(text);
  std::string word;
  std::string code;
  while (words >> word && word != "$enddefinitions") {
    if (word == "$var" && words >> word >> word >> code) words >> names[code];
  }
  for (std::uint64_t time = 0; words >> word;) {
    if (word[0] == '#') time = std::stoull(word.substr(1));
    if (word[0] == '0' || word[0] == '1') waves[names.at(word.substr(1))][time] = word[0] - '0';
    if (word[0] == 'b' && words >> code) {
      waves[names.at(code)][time] = std::stoull(word.substr(1), nullptr, 2);
    }
  }
  return waves;
}

TEST_CASE("GTKWave's converter reads the VCD, and finds the run in it", "[trace]") {
  const NestedFirmware firmware;
  const std::string vcd = firmware.folder.path("run.vcd");
  const std::string fst = firmware.folder.path("run.fst");
  output_of(firmware.run({"--vcd", vcd, "--frames", "5..6"}));
  REQUIRE(run_process({"vcd2fst", vcd, fst}).status == 0);
  auto waves = waveforms_of(run_process({"fst2vcd", fst}).output);

  constexpr std::uint64_t kCycle = 390'625;  // picoseconds
  const std::uint64_t start = waves["cfx_busy"].begin()->first;
  using Wave = std::map<std::uint64_t, std::uint64_t>;
  const auto pulses = [&](std::uint64_t cycles) {
    return Wave{{start, 1},
                {start + cycles * kCycle, 0},
                {start + 10240 * kCycle, 1},
                {start + (10240 + cycles) * kCycle, 0}};
  };
  CHECK(start / kCycle / 10240 == 6);
  CHECK(waves["cfx_busy"] == pulses(30));
  CHECK(waves["handler_depth"] == pulses(27));
  CHECK(waves["irq_FIFO0"] == pulses(2));
  CHECK(waves["cfx_sleep"].at(start + 30 * kCycle) == 1);
  CHECK(waves["fifo0_level"].at(start) == 64);
  CHECK(waves["pc"].at(start + 2 * kCycle) == 1);
  CHECK(waves["frames_done"].rbegin()->second == 7);
}

TEST_CASE("the VCD shows a line fall when firmware clears it", "[trace]") {
  const TracedFirmware firmware(R"(
        set_register IRQ_RAISE, 1 << IRQ_TIMER
        nop
        set_register IRQ_PENDING, 1 << IRQ_TIMER
        halt
)");
  auto waves = waveforms_of(firmware.trace("--vcd", "0"));
  REQUIRE(waves["irq_TIMER"].size() == 3);
  CHECK(waves["irq_TIMER"].rbegin()->first == waves["pc"].rbegin()->first);
  CHECK(waves["irq_TIMER"].rbegin()->second == 0);
}

TEST_CASE("the instruction trace has each instruction of its frames, with its effects", "[trace]") {
  const NestedFirmware firmware;
  const std::string text = output_of(firmware.run({"--instruction-trace", "-", "--frames", "7"}));
  // A heading, the interrupt's two lines, and 18 instructions.
  CHECK(std::ranges::count(text, '\n') == 1 + 2 + 18);
  CHECK_THAT(text, ContainsText("enters interrupt FIFO0"));
  CHECK_THAT(text, ContainsText("x:8208<-000040"));
}

TEST_CASE("a trace of late frames is the end of the trace of all", "[trace]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "noise.wav", 0.5, noise_signal(1));
  const auto trace = [&](const char* option, const char* frames) {
    return output_of({"run", "--audio", audio, option, "-", "--frames", frames});
  };
  const std::string late = trace("--instruction-trace", "98..99");
  CHECK(late.size() > 100'000);
  CHECK(trace("--instruction-trace", "..99").ends_with(late.substr(late.find('\n'))));

  auto all = waveforms_of(trace("--vcd", "..99"));
  auto last = waveforms_of(trace("--vcd", "98..99"));
  REQUIRE(last.size() == all.size());
  for (const auto& [name, wave] : last) {
    CAPTURE(name);
    const std::uint64_t start = wave.begin()->first;
    all[name].emplace(start, std::prev(all[name].upper_bound(start))->second);
    CHECK(std::equal(wave.begin(), wave.end(), all[name].find(start), all[name].end()));
  }
}

TEST_CASE("a trace ends at a fault, and shows it", "[trace]") {
  const NestedFirmware firmware;
  const ProcessResult result = run_earsim(firmware.run(
      {"--instruction-trace", "-", "--set", "cfx.call_depth=2", "--html",
       firmware.folder.path("page.html"), "--profile", firmware.folder.path("profile.csv")}));
  CHECK(result.status == 1);
  CHECK_THAT(result.output, ContainsText("fault: calls and interrupts nest more than 2 deep"));
  CHECK_THAT(read_file(firmware.folder.path("page.html")), ContainsText(">Faulted<"));
}

TEST_CASE("a bad range of frames is refused, and no trace is left", "[trace]") {
  const NestedFirmware firmware;
  const std::string path = firmware.folder.path("trace.json");
  for (const char* range : {"3-5", "a..b", "1..2..3", "1.5", "99999999999999999999999"}) {
    check_refused(firmware.run({"--trace", path, "--frames", range}), "is no range of frames");
  }
  check_refused(firmware.run({"--trace", path, "--frames", "9..3"}), "ends before it begins");
  check_refused(firmware.run({"--trace", path, "--frames", "100.."}), "has only 100 frames");
  check_refused(firmware.run({"--frames", "1..2"}), "it needs --trace");
  CHECK_FALSE(is_file(path));
}

}  // namespace
}  // namespace earsim::test
