// Each program of the gallery is faulty with FAULTY set, and its own repaired twin without. A
// comment "finds KIND SYMBOL" stands on the line of its finding, and "may find KIND" anywhere
// allows for a consequence.
#include <nlohmann/json.hpp>
#include <set>

#include "checked.hpp"
#include "isa/text/text_file.hpp"
#include "models/chip.hpp"
#include "sim/check/finding.hpp"

namespace earsim::test {
namespace {

using Lines = std::set<std::string>;

std::vector<std::string> gallery_programs() {
  std::vector<std::string> names = list_folder(gallery_path());
  std::erase_if(names, [](const std::string& name) { return !name.ends_with(".asm"); });
  return names;
}

Lines promised_findings(const std::string& path) {
  constexpr std::string_view kPromise = "; finds ";
  const std::string text = read_text_file(path);
  Lines promised;
  for (int number = 1; const std::string_view line : split_lines(text)) {
    if (const std::size_t at = line.find(kPromise); at != std::string_view::npos) {
      promised.insert(fmt::format("{}:{} {}", path, number, line.substr(at + kPromise.size())));
    }
    ++number;
  }
  return promised;
}

Lines reported_findings(const nlohmann::json& result, const std::string& source) {
  Lines reported;
  for (const auto& finding : result["findings"]) {
    const std::string kind = finding["kind"];
    if (source.contains("may find " + kind)) continue;
    reported.insert(fmt::format("{}:{} {} {}", finding["file"].get<std::string>(),
                                finding["line"].get<int>(), kind,
                                finding["symbol"].get<std::string>()));
  }
  return reported;
}

nlohmann::json without_host(nlohmann::json result) {
  result.erase("host");
  return result;
}

}  // namespace

TEST_CASE("the gallery has a program for every kind of finding", "[check]") {
  const std::vector<std::string> names = gallery_programs();
  CHECK(names.size() >= 25);
  for (const std::string_view kind : check::kKindNames) {
    CAPTURE(kind);
    CHECK(std::ranges::any_of(names,
                              [&](const std::string& name) { return name.starts_with(kind); }));
  }
}

TEST_CASE("each fault of the gallery is found at its line, and none in its twin", "[check]") {
  const std::string name = GENERATE(from_range(gallery_programs()));
  CAPTURE(name);
  const TemporaryFolder folder;
  const std::string path = gallery_path(name);
  const std::string firmware = firmware_around(folder, path);
  // Full scale, since some faults need loud audio.
  const std::string audio = write_signal(folder, "in.wav", 0.25, tone_signal(1000, -1));
  std::vector<std::string> arguments{"check", firmware, "--audio", audio};
  const std::string expected = path.substr(0, path.size() - 3) + "csv";
  arguments.push_back(is_file(expected) ? "--expect=scaled=" + expected : "--audio=stress:dc");
  CHECK(earsim_json(arguments)["findings"].empty());

  arguments.emplace_back("--set=firmware.faulty=true");
  const nlohmann::json result = earsim_json(arguments, 1);
  CHECK(reported_findings(result, read_file(path)) == promised_findings(path));

  // The interpreter shows the checks every instruction; the translator's trail is skimmed.
  arguments.emplace_back("--engine=interpreter");
  const nlohmann::json interpreted = earsim_json(arguments, 1);
  CHECK(interpreted["host"]["engine"] == "interpreter");
  CHECK(result["host"]["engine"] == (jit_available() ? "jit" : "interpreter"));
  CHECK(without_host(interpreted) == without_host(result));

  // `run` takes endless work for a benchmark.
  if (!result["recordings"][0]["faulted"] || name == "hang_endless_work.asm") return;
  const std::string failure =
      earsim_json({"run", firmware, "--audio", audio, "--set=firmware.faulty=true"}, 1)["failure"];
  CHECK(std::ranges::any_of(result["findings"], [&](const nlohmann::json& finding) {
    return failure.contains(finding["message"].get<std::string>());
  }));
}

TEST_CASE("a saturation keeps its cycle when a step of HEAR ends just after it", "[check]") {
  const TemporaryFolder folder;
  const int wait = GENERATE(range(19, 24));
  folder.write("main.asm", fmt::format(R"(
        .section shared
words:  .zero 16, q23
        .chain halve
        scale input=words, output=words, count=16, factor=q(0.5)
        .endchain
        .section program
        mov a0, #0x7FFFFF
        add a0, a0
        mov x0, #halve
        st x:[HEAR_LAUNCH], x0
        loop #{}, waited
        nop
waited: mov x1, a0
        halt
  )",
                                       wait));
  const std::string engine = GENERATE(jit_available() ? "jit" : "interpreter", "interpreter");
  const std::string firmware = firmware_around(folder, folder.path("main.asm"));
  const nlohmann::json result = earsim_json({"check", firmware, "--engine", engine}, 1);
  CHECK(result["findings"][0]["first_cycle"] == 6 + wait);
}

TEST_CASE("correct idioms have no finding, wherever interrupts fall", "[check]") {
  const TemporaryFolder folder;
  const std::string firmware = firmware_around(folder, project_path("tests/sim/check/idioms.asm"));
  const nlohmann::json result =
      earsim_json({"check", firmware, "--jitter", "1", "--jitter-interrupt", "5"});
  CHECK(result["findings"].empty());
  CHECK(result["coverage"]["instructions"]["covered"] ==
        result["coverage"]["instructions"]["total"]);
}

}  // namespace earsim::test
