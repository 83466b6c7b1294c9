#include <algorithm>

#include "isa/text/text_file.hpp"
#include "sim/audio/source.hpp"
#include "sim/run/segments.hpp"
#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// A copy of the built-in FIR in a folder of its own, with one piece of its text replaced.
std::string own_fir(const TemporaryFolder& folder, const std::string& from = "",
                    const std::string& to = "") {
  for (const std::string name : {"firmware.yaml", "fir.asm"}) {
    std::string text = read_file(project_path("firmware/fir/" + name));
    const std::size_t found = text.find(from);
    if (found != std::string::npos) text.replace(found, from.size(), to);
    folder.write("mine/" + name, text);
  }
  return folder.path("mine");
}

double number_at(const nlohmann::json& json, const char* pointer) {
  return json.at(nlohmann::json::json_pointer(pointer));
}

}  // namespace

TEST_CASE("the demo prints every part of the report", "[run]") {
  const ProcessResult result = run_earsim({"run"});
  CHECK(result.status == 0);
  for (const char* text : {"synthetic", "speech", "viterbi", "1,177", "worst slack", "mW"}) {
    CHECK_THAT(result.output, ContainsText(text));
  }
}

TEST_CASE("run's JSON keeps the contract, and adds up", "[run]") {
  nlohmann::json json = earsim_json({"run"});
  CHECK(json["schema"] == 1);
  CHECK(json["frame_cycles"] == 10240);
  CHECK(json["frames"] == (16 * 16000 - 128) / 64 + 1);
  CHECK(json["deadline"]["misses"] == 0);
  CHECK(number_at(json, "/power/total_mw") == Approx(0.225).epsilon(0.005));
  for (const char* core : {"cfx", "hear"}) {
    double sum = 0;
    for (const auto& function : json["functions"]) {
      if (function["core"] == core) sum += number_at(function, "/cycles_per_frame/mean");
    }
    CHECK(sum == Approx(json["cores"][core]["cycles_per_frame"].get<double>()));
    CHECK(sum / 10240 == Approx(json["cores"][core]["load"].get<double>()).epsilon(1e-4));
  }
  nlohmann::json again = earsim_json({"run", "--engine", "interpreter"});
  json.erase("host");
  again.erase("host");
  CHECK(json == again);
}

TEST_CASE("one second and one minute of a steady signal agree", "[run]") {
  const TemporaryFolder folder;
  const std::string second = write_signal(folder, "second.wav", 1, noise_signal(1));
  const std::string minute = write_signal(folder, "minute.wav", 60, noise_signal(1));
  for (const char* firmware : {"hmm", "fir", "ann", "dhmm"}) {
    const nlohmann::json brief = earsim_json({"run", firmware, "--audio", second});
    const nlohmann::json lasting = earsim_json({"run", firmware, "--audio", minute});
    for (const char* figure : {"/cores/cfx/load", "/cores/hear/load", "/power/total_mw"}) {
      CAPTURE(firmware, figure);
      CHECK(number_at(brief, figure) == Approx(number_at(lasting, figure)).epsilon(0.005));
    }
  }
}

TEST_CASE("a clock that is too slow misses deadlines, and says where first", "[run]") {
  const ProcessResult result = run_earsim({"run", "--set", "clock=0.32MHz", "--json", "-"});
  CHECK(result.status == 1);
  CHECK_THAT(result.errors, ContainsText("frame 0 was the first to miss its deadline"));
  CHECK_THAT(result.errors, ContainsText("FIFO 0 first overran"));
  const nlohmann::json json = nlohmann::json::parse(result.output);
  CHECK(number_at(json, "/deadline/overruns") > 0);
  CHECK(number_at(json, "/deadline/worst_slack_cycles") < 0);
}

TEST_CASE("the FIR runs from its own folder, and filters", "[run]") {
  const TemporaryFolder folder;
  const auto filtered = [&](double hertz) {
    const std::string input = write_signal(folder, "in.wav", 0.2, tone_signal(hertz, 0.5), 20000);
    const nlohmann::json json = earsim_json(
        {"run", own_fir(folder), "--audio", input, "--audio-out", folder.path("out.wav")});
    CHECK(json["frames"] == 500);
    CHECK(json["frame_cycles"] == 1024);
    CHECK(json["segments"].empty());
    CHECK(number_at(json, "/input/level_db_spl") == Approx(110 - 6.02).margin(0.01));
    return read_recording(folder.path("out.wav"), {.sample_rate = 20000}).words;
  };
  const std::vector<Word24> passed = filtered(1000);
  const std::vector<Word24> stopped = filtered(7000);
  REQUIRE(passed.size() == 4000);
  const double delay = 2 * 8 + (32 - 1) / 2.0;
  double worst_passed = 0;
  double worst_stopped = 0;
  for (int index = 100; index < 4000; ++index) {
    const double expected = tone_signal(1000, 0.5)((index - delay) / 20000);
    worst_passed = std::max(worst_passed, std::abs(to_real(passed[index]) - expected));
    worst_stopped = std::max(worst_stopped, std::abs(to_real(stopped[index])));
  }
  CHECK(worst_passed < 0.003);
  CHECK(worst_stopped < 0.002);
}

TEST_CASE("slack is what the latency leaves", "[run]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 0.1, noise_signal(1), 20000);
  const auto deadline = [&](const std::string& latency, int status) {
    const std::string firmware = own_fir(folder, "hop: 8", "hop: 8\nlatency: " + latency);
    return earsim_json({"run", firmware, "--audio", audio}, status)["deadline"];
  };
  const double slack = deadline("1", 0)["worst_slack_cycles"];
  CHECK(deadline("3", 0)["worst_slack_cycles"] == slack + 2048);
  const nlohmann::json tight = deadline("0.125", 1);
  CHECK(tight["worst_slack_cycles"] == slack - 896);
  CHECK(tight["misses"] == 250);
}

TEST_CASE("firmware without frames gets cycles a second, and no verdict", "[run]") {
  const TemporaryFolder folder;
  const std::string firmware = own_fir(folder, "hop: 8\n");
  folder.write("mine/fir.asm", "HOP = 8\n" + read_file(project_path("firmware/fir/fir.asm")));
  const nlohmann::json json = earsim_json({"run", firmware});
  CHECK(json["deadline"]["checked"] == false);
  CHECK(json["deadline"]["misses"].is_null());
  CHECK(number_at(json, "/cores/cfx/cycles_per_second") ==
        Approx(number_at(earsim_json({"run", "fir"}), "/cores/cfx/cycles_per_second")));
  CHECK_THAT(run_earsim({"run", firmware}).output, ContainsText("not checked"));
}

TEST_CASE("firmware that faults, stops or marks its frames wrongly fails", "[run]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 0.1, noise_signal(1), 20000);
  const auto failure = [&](const std::string& from, const std::string& to) -> std::string {
    return earsim_json({"run", own_fir(folder, from, to), "--audio", audio}, 1)["failure"];
  };
  CHECK_THAT(failure("mov r4, #coefficients", "mov r4, #0x3000"), ContainsText("mine/fir.asm:"));
  CHECK_THAT(failure("reti", "halt"), ContainsText("249 of 250 frames reached no .frame_done"));
  CHECK_THAT(failure(".frame_done", ""), ContainsText("250 of 250 frames"));
  CHECK_THAT(failure("hop: 8", "hop: 8\nframe: 64"), ContainsText("before its last sample"));
}

TEST_CASE("a recording of one frame gets a result", "[run]") {
  const TemporaryFolder folder;
  const nlohmann::json json =
      earsim_json({"run", "--audio", write_signal(folder, "in.wav", 0.008, noise_signal(1))});
  CHECK(json["frames"] == 1);
  CHECK(json["segments"].size() == 1);
}

TEST_CASE("probes and labels are written, and labels are scored", "[run]") {
  const TemporaryFolder folder;
  const std::string probe = folder.path("features.csv");
  const std::string labels = folder.path("heard.lab");
  const nlohmann::json json = earsim_json(
      {"run", "--set", "firmware.mfcc=2", "--probe", "features=" + probe, "--labels-out", labels});
  const std::string text = read_file(probe);
  const std::vector<std::string_view> rows = split_lines(text);
  CHECK(rows.front() == "frame,c1,c2,d1,d2");
  CHECK(rows.size() == json["frames"].get<std::size_t>() + 1);
  CHECK(rows.back().starts_with("3998,"));
  CHECK(read_label_file(labels).size() == json["segments"].size());

  const nlohmann::json scored =
      earsim_json({"run", "--set", "firmware.mfcc=2", "--labels", labels});
  CHECK(number_at(scored, "/labels/accuracy") == Approx(1).margin(1e-4));
}

TEST_CASE("run warns of audio that is silent or narrow-band", "[run]") {
  const TemporaryFolder folder;
  const auto warnings = [&](const Signal& signal, int rate) {
    const std::string audio = write_signal(folder, "in.wav", 1, signal, rate);
    return earsim_json({"run", "--audio", audio})["warnings"].dump();
  };
  CHECK_THAT(warnings(tone_signal(1, 0), 16000), ContainsText("silent"));
  CHECK_THAT(warnings(noise_signal(1), 8000), ContainsText("narrow-band"));
  const std::string narrow = write_signal(folder, "narrow.wav", 1, noise_signal(1), 8000);
  const std::vector<Word24> upsampled = read_recording(narrow, {}).words;
  const auto replay = [&, index = 0](double) mutable { return to_real(upsampled.at(index++)); };
  CHECK_THAT(warnings(replay, 16000), ContainsText("narrow-band"));
  CHECK_THAT(warnings(noise_signal(1, 0.98), 16000), !ContainsText("narrow-band"));
}

TEST_CASE("bad input gets one line with place and cause, and exit status 2", "[run]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 0.1, noise_signal(1));
  check_refused({"run", "--audio", "absent.wav"}, "absent.wav: error:");
  check_refused({"run", "--audio", folder.write("text.wav", "words")}, "text.wav: error:");
  check_refused({"run", "--model", "absent.mmf"}, "absent.mmf: error:");
  check_refused({"run", "fir", "--model", audio}, "takes no model");
  check_refused({"run", "hmn"}, "did you mean 'hmm'?");
  check_refused({"run", "--set", "cfx.mac=1"}, "--set: error: unknown key 'cfx.mac'; did you mean");
  check_refused({"run", "--set", "clock=fast"}, "'clock' cannot be 'fast'");
  check_refused({"run", "--set", "memory.bank=300"}, "power of two");
  check_refused({"run", "--set", "memory.y=16"}, "error:");
  check_refused({"run", "--set", "firmware.lifter=10"}, "conflicts with");
  check_refused({"run", "--set", "firmware.starts=2"}, "only affects training");
  check_refused({"run", "--labels", folder.write("l.txt", "0 1 wind")}, "no label is a class");
  check_refused({"run", "--engine", "fast"}, "--engine: error:");
  check_refused({"run", "--probe", "x=" + folder.path("x.csv")}, "there is no probe 'x'");
  check_refused({"run", "--audio", audio, "--json", audio}, "in.wav: error:");
  check_refused({"run", "--json", "-", "--labels-out", "-"}, "standard output");
  check_refused({"asm", "-o", "-", "--listing", "-"}, "standard output");
  check_refused({"run", "--loud"}, "unknown option '--loud'; see `earsim run --help`");
  check_refused({"run", "--audoi=a.wav"}, "did you mean '--audio'?");
  check_refused({"run", "hmm", audio}, "needs an option before it");
  check_refused({"run", audio}, "audio with --audio");
  check_refused({"run", "--audio", audio, "--audio", audio}, "only once");
  check_refused({"run", "--set", "clock=1.28mhz"}, "like 2.56MHz");
  check_refused({"run", own_fir(folder, "hop:", "hops:")}, "firmware.yaml:5:1: error: unknown key");
  check_refused({"walk"}, "unknown command");
}

TEST_CASE("a folder that has a built-in name is the one that runs", "[run]") {
  const TemporaryFolder folder;
  REQUIRE(run_earsim({"new", folder.path("hmm")}).status == 0);
  const auto listing = [&](const std::string& firmware) {
    return run_process({"env", "-C", folder.path(), "sh", "-c",
                        shell_line({earsim_path()}) + " asm --listing - " + firmware})
        .output;
  };
  CHECK_THAT(listing("hmm"), ContainsText("on_block"));
  CHECK_THAT(listing(""), ContainsText("viterbi"));
}

TEST_CASE("config gives each setting's origin, and --help gives examples", "[run]") {
  const nlohmann::json settings = earsim_json({"config", "--set", "clock=1280 kHz"})["settings"];
  CHECK(settings["clock"]["value"] == "1.28 MHz");
  CHECK(settings["clock"]["origin"] == "--set");
  CHECK(settings["hear.clock"]["value"] == "1.28 MHz");
  CHECK(settings["cfx.macs"]["basis"] == "published");
  CHECK_THAT(settings["firmware.penalty"]["origin"], ContainsText("mfcc_d_4.mmf"));
  CHECK_THAT(run_earsim({"run", "--help"}).output, ContainsText("Examples:"));
  CHECK(run_earsim({"help", "run"}).output == run_earsim({"run", "--help"}).output);
  CHECK(run_earsim({"--version"}).output.starts_with("earsim "));
}

}  // namespace earsim::test
