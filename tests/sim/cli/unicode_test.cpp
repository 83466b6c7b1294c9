// Text and names as Windows and macOS save them.
#include "isa/text/unicode.hpp"

#include "sim/report/text_table.hpp"
#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// As PowerShell's `>` and Notepad's "Unicode" save ASCII text.
std::string in_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) {
    if (letter == '\n') bytes += {'\r', '\0'};
    bytes += {letter, '\0'};
  }
  return bytes;
}

}  // namespace

TEST_CASE("a byte order mark tells the encoding", "[unicode]") {
  using namespace std::string_literals;
  CHECK(as_utf8("\xFF\xFE\xB5\0W\0"s) == "µW");
  CHECK(as_utf8("\xFE\xFF\0\xB5\0W"s) == "µW");
  CHECK(as_utf8("\xEF\xBB\xBFµW") == "µW");
  const std::string htk_frame_count = "\0\0\xFE\xFF"s;
  CHECK(as_utf8(htk_frame_count) == htk_frame_count);
}

TEST_CASE("files in UTF-16 give the clean files' result", "[unicode]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 0.2, noise_signal(1));
  const std::string model = project_path("tests/samples/hmm.mmf");
  const auto run = [&](const auto& saved) {
    const std::string platform = "format: 1\nextends: wide\nclock: 2 MHz\n";
    return run_earsim({"run", "--audio", audio, "--model",
                       folder.write("m.mmf", saved(read_file(model))), "--platform",
                       folder.write("p.yaml", saved(platform)), "--labels",
                       folder.write("l.txt", saved("0\t0.2\tbright\n")), "--probe",
                       "features=" + folder.path("f.csv")});
  };
  const ProcessResult clean = run([](const std::string& text) { return text; });
  REQUIRE(clean.status == 0);
  CHECK(run(in_utf16).output == clean.output);

  const std::string expected = folder.write("e.csv", in_utf16(read_file(folder.path("f.csv"))));
  CHECK(
      run_earsim({"check", "--audio", audio, "--model", model, "--expect", "features=" + expected})
          .status == 0);
}

TEST_CASE("a class is the same with its accent composed or apart", "[unicode]") {
  const std::string typed = "caf\u00E9";
  const std::string from_macos = "cafe\u0301";
  const auto [trained, scored] =
      GENERATE_COPY(table<std::string, std::string>({{typed, from_macos}, {from_macos, typed}}));
  const TemporaryFolder folder;
  std::string text = read_file(project_path("tests/samples/ann.model"));
  const std::string model = folder.write("m", text.replace(text.find("typing"), 6, trained));
  const std::string clip = write_signal(folder, "c/" + scored + "/a.wav", 1, noise_signal(1, 0.3));

  CHECK(earsim_json({"eval", "ann", "--model", model, "--corpus", folder.path("c")})["per_class"]
            .contains(typed));
  CHECK(earsim_json({"run", "ann", "--model", model, "--audio", clip, "--labels",
                     folder.write("l.txt", "0\t1\t" + scored)})["labels"]["per_class"]
            .contains(typed));
}

TEST_CASE("tables line up by the columns that text takes", "[unicode]") {
  TextTable table("ll");
  table.add({"e\u0301", "1"});
  table.add({"音楽", "2"});
  CHECK(table.text() == "  e\u0301     1\n  音楽  2\n");
  CHECK(display_width("\u1112\u1161\u11AB") == 2);  // one Korean syllable, as macOS stores it
  CHECK(composed("caf\xE9") == "caf\xE9");          // no UTF-8
}

}  // namespace earsim::test
