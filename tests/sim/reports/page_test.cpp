#include "sim/host/hash.hpp"
#include "sim/page/history.hpp"
#include "sim/reports/nested.hpp"
#include "support/browser.hpp"

namespace earsim::test {
namespace {

std::string page_of(std::vector<std::string> arguments, int status = 0) {
  arguments.insert(arguments.end(), {"--html", "-"});
  const ProcessResult result = run_earsim(arguments);
  INFO(result.errors);
  REQUIRE(result.status == status);
  return result.output;
}

nlohmann::json inspected(const std::string& page, bool dark) {
  const std::string script = read_file(project_path("tests/sim/reports/inspect_page.js"));
  return nlohmann::json::parse(title_after_script(page, script, dark));
}

TEST_CASE("Chromium shows the answer first, and every part of the report", "[page][browser]") {
  const nlohmann::json page = inspected(page_of({"run"}), false);
  CHECK(page["tiles"][0] == "Fits");
  CHECK(page["tiles"][2] == "0.225 mW");
  CHECK(page["sections"] ==
        nlohmann::json{"pipeline", "cycles", "power", "time", "decisions", "provenance"});
  for (const char* lane : {"IOC", "HEAR", "CFX", "viterbi", "fft", "521", "deadline"}) {
    CAPTURE(lane);
    CHECK(std::ranges::contains(page["pipeline"], nlohmann::json(lane)));
  }
  CHECK(page["spectrogram_height"] == 128);
  CHECK(page["background"] == "rgb(255, 255, 255)");
  CHECK(page["overflows"] == false);
  CHECK(page["cut_off"] == nlohmann::json::array());
  CHECK(page["folded_in_print"] == 0);
  CHECK(page["requests"] == 0);
}

TEST_CASE("in the dark too; and labels and file names stay text", "[page][browser]") {
  const NestedFirmware firmware;
  const nlohmann::json page = inspected(page_of(firmware.run()), true);
  CHECK(page["background"] == "rgb(18, 22, 29)");
  CHECK(page["injected"] == 0);
  CHECK(page["title"].get<std::string>().starts_with("earsim: <b> on"));
  CHECK(std::ranges::count(page["decisions"], nlohmann::json(kHostileLabel)) == 1);
}

TEST_CASE("a flag has a band of its own under the decisions", "[page]") {
  CHECK_THAT(page_of({"run", "scene"}), ContainsText("<title>speech_in_noise</title></rect>"));
}

TEST_CASE("the page gives a miss, and the hashes of its inputs", "[page]") {
  const NestedFirmware firmware;
  const std::string page = page_of({"run", "--audio", firmware.audio, "--set", "clock=0.3MHz"}, 1);
  CHECK_THAT(page, ContainsText(">Does not fit<"));
  CHECK_THAT(page, ContainsText(file_hash(firmware.audio)));
  CHECK_THAT(page, ContainsText("clock = 300 kHz"));
}

TEST_CASE("one frame of silence makes a page with no figure undefined", "[page]") {
  const TemporaryFolder folder;
  std::string page =
      page_of({"run", "--audio", write_signal(folder, "a.wav", 0.008, tone_signal(0, 0))});
  for (const char* undefined : {"\"nan", "-nan", " nan", ">nan", "\"inf", " inf "}) {
    CHECK(!page.contains(undefined));
  }
}

TEST_CASE("what the page keeps against time is bounded, and evenly spaced", "[page]") {
  EvenSamples<std::uint64_t> samples(64, 256, GENERATE(0, 1'000'000));  // the length expected
  while (samples.next_due() < 16'000ULL * 3600) samples.add(samples.next_due());
  CHECK(samples.items().size() >= 128);
  CHECK(samples.items().size() < 256);
  CHECK(samples.items()[100] == 100 * samples.step());
}

}  // namespace
}  // namespace earsim::test
