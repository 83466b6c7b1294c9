#include <nlohmann/json.hpp>

#include "checked.hpp"
#include "sim/config/firmware.hpp"
#include "support/htk.hpp"

namespace earsim::test {
namespace {

nlohmann::json item_with(const nlohmann::json& items, const char* key, const std::string& name) {
  for (const auto& item : items) {
    if (item[key] == name) return item;
  }
  throw std::out_of_range(name);
}

std::string big_endian(std::initializer_list<std::uint32_t> words) {
  std::string bytes;
  for (const std::uint32_t word : words) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

}  // namespace

TEST_CASE("shipped firmware has no finding on the demo or the stress signals", "[check]") {
  const std::string firmware = GENERATE(from_range(built_in_firmware()));
  CAPTURE(firmware);
  const nlohmann::json result = earsim_json({"check", firmware, "--stress"});
  CHECK(result["findings"] == nlohmann::json::array());
  CHECK(result["recordings"].size() == 10);
}

TEST_CASE("every variant of hmm is clean, and is compared with its reference", "[check]") {
  const std::string setting =
      GENERATE("firmware.tuned=true", "firmware.placement=mel_on_hear",
               "firmware.placement=cfx_only", "firmware.mfcc=1", "firmware.mfcc=12");
  CAPTURE(setting);
  const nlohmann::json result =
      earsim_json({"check", "--audio", "stress:bursts", "--audio", "stress:dc", "--set", setting,
                   "--set", "clock=5.12MHz", "--jitter", "3"});
  CHECK(item_with(result["golden"], "probe", "features")["frames"] == 2 * 499);
}

TEST_CASE("after an overrun, check says why it compared nothing", "[check]") {
  const ProcessResult result = run_earsim({"check", "--audio=stress:dc", "--set=clock=0.32MHz"});
  CHECK_THAT(result.output, ContainsText("not checked: audio was lost"));
}

TEST_CASE("shipped firmware has no finding on recorded audio", "[check]") {
  REQUIRE_SHARED();
  for (const std::string& firmware : built_in_firmware()) {
    CAPTURE(firmware);
    CHECK(earsim_json({"check", firmware, "--audio", htk_clip_path("scene")})["findings"].empty());
  }
}

TEST_CASE("check gives all that run does, and jitter only changes the timing", "[check]") {
  const nlohmann::json run = earsim_json({"run", "--audio", "stress:sweep"});
  const nlohmann::json check = earsim_json({"check", "--audio", "stress:sweep"});
  for (const auto& [key, value] : run.items()) {
    CAPTURE(key);
    if (key != "host") CHECK(check[key] == value);
  }
  const auto jittered = [](const char* seed) {
    return earsim_json({"check", "--audio", "stress:sweep", "--jitter", seed});
  };
  const nlohmann::json first = jittered("1");
  const int calm = run["deadline"]["worst_slack_cycles"];
  CHECK(first["deadline"]["worst_slack_cycles"] < calm);
  // A frame has five steps and three interrupts.
  CHECK(first["deadline"]["worst_slack_cycles"] >= calm - 5 * 64 - 3 * 16);
  CHECK(first["cores"] == jittered("1")["cores"]);
  CHECK(first["cores"] != jittered("2")["cores"]);
}

TEST_CASE("ranges give peak, headroom and a format", "[check]") {
  const TemporaryFolder folder;
  const std::string source = folder.write("main.asm", R"(
        .section x
level:  .space 1, q16
lowest: .space 1, q23
        .section program
        mov x0, #q(-5, 16)
        st x:[level], x0
        mov x0, #q(1, 16)
        st x:[level], x0
        mov x0, #q(-1)
        st x:[lowest], x0
        halt
)");
  const nlohmann::json ranges = earsim_json({"check", firmware_around(folder, source)})["ranges"];
  const nlohmann::json level = item_with(ranges, "symbol", "level");
  CHECK(level["peak"] == 5);
  CHECK(level["headroom_bits"] == 4);
  CHECK(level["suggested_fraction_bits"] == 19);
  CHECK(item_with(ranges, "symbol", "lowest")["peak"] == 1);
  CHECK(item_with(ranges, "symbol", "lowest")["headroom_bits"] == 0);

  const nlohmann::json hmm = earsim_json({"check", "--audio", "stress:noise"});
  CHECK(item_with(hmm["ranges"], "symbol", "magnitudes")["peak"] > 0.25);  // HEAR writes these
  const double error_db = item_with(hmm["stages"], "probe", "features")["error_db"];
  CHECK((error_db > -140 && error_db < -50));
}

TEST_CASE("coverage counts lines and both directions of a branch", "[check]") {
  const TemporaryFolder folder;
  const std::string source = folder.write("main.asm", R"(.function start
        mov n0, #3
@again: adda n0, #-1
        cmp n0, #0
        jne @again
        halt
        .endfunction
        .function unused
        jeq start
        .endfunction
)");
  const ProcessResult result =
      run_earsim({"check", firmware_around(folder, source), "--lcov", folder.path("small.info")});
  CHECK_THAT(result.output, ContainsText("5 of 6 instructions (83.3%), 2 of 4 branch directions"));
  CHECK_THAT(result.output, ContainsText("unused"));
  for (const char* record :
       {"DA:3,3\n", "DA:9,0\n", "BRDA:5,0,0,2\nBRDA:5,0,1,1\nBRDA:9,1,0,-\n", "FNDA:0,unused\n"}) {
    CHECK_THAT(read_file(folder.path("small.info")), ContainsText(record));
  }

  REQUIRE(run_earsim({"check", "--audio", "stress:dc", "--lcov", folder.path("hmm.info")}).status ==
          0);
  const ProcessResult pages = run_process(
      {"genhtml", "--branch-coverage", "-o", folder.path("html"), folder.path("hmm.info")});
  INFO(pages.errors);
  CHECK(pages.status == 0);
  CHECK(is_file(folder.path("html/index.html")));
}

TEST_CASE("a race names both sides, in text and in JUnit", "[check]") {
  const TemporaryFolder folder;
  const std::string firmware = firmware_around(folder, gallery_path("race_lucky_delay.asm"));
  const ProcessResult result =
      run_earsim({"check", firmware, "--audio", "stress:dc", "--set", "firmware.faulty=true",
                  "--junit", folder.path("out.xml")});
  CHECK(result.status == 1);
  CHECK_THAT(result.output, ContainsText("race: reads half[0], which HEAR writes"));
  CHECK_THAT(result.output, ContainsText("the other side is this step of 'halve'"));
  CHECK_THAT(result.output, ContainsText("2,000 times, first in frame 0 of stress:dc"));
  const std::string xml = read_file(folder.path("out.xml"));
  CHECK_THAT(xml, ContainsText(R"(tests="11" failures="1" errors="0" skipped="1")"));
  CHECK_THAT(xml, ContainsText("this step of &#39;halve&#39;"));
}

TEST_CASE("firmware that differs from its model's reference fails at the first stage", "[check]") {
  const TemporaryFolder folder;
  const std::string built_in = built_in_path("firmware/hmm/");
  for (const std::string& name : list_folder(built_in)) {
    if (is_file(built_in + name)) folder.write(name, read_file(built_in + name));
  }
  std::string mel = read_file(built_in_path("firmware/lib/mfcc/lifter_delta.asm"));
  mel.replace(mel.find("st x:[r2]+, x1"), 14, "st x:[r2]+, x0");
  folder.write("lib/mfcc.asm", read_file(built_in_path("firmware/lib/mfcc.asm")));
  folder.write("lib/mfcc/lifter_delta.asm", mel);
  for (const char* name : {"lib/mfcc/hear_chains.asm", "lib/mfcc/mel.asm"}) {
    folder.write(name, read_file(built_in_path("firmware/") + name));
  }
  const nlohmann::json findings =
      earsim_json({"check", folder.path(), "--model", built_in + "models/mfcc_d_4.mmf", "--audio",
                   "stress:noise"},
                  1)["findings"];
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]["kind"] == "golden");
  CHECK(findings[0]["first_frame"] == 1);
  CHECK_THAT(findings[0]["message"], ContainsText("features[0] (c1)"));
}

TEST_CASE("expected values come from CSV or HTK files", "[check]") {
  const TemporaryFolder folder;
  const std::string firmware = firmware_around(folder, gallery_path("golden_wrong_shift.asm"));
  const auto arguments = [&](const std::string& bytes, const char* tolerance = "0") {
    return std::vector<std::string>{"check",
                                    firmware,
                                    "--audio=stress:dc",
                                    "--tolerance",
                                    tolerance,
                                    "--expect",
                                    "scaled=" + folder.write("values", bytes)};
  };
  const auto frames = [&](const std::string& bytes, const char* tolerance = "0") {
    return earsim_json(arguments(bytes, tolerance))["golden"][0]["frames"];
  };
  const auto complaint = [&](const std::string& bytes) -> std::string {
    return earsim_json(arguments(bytes), 1)["findings"][0]["message"];
  };
  CHECK(frames("4\n8\n12") == 3);
  CHECK(frames("\xEF\xBB\xBF\"frame\",\"mine\"\r\n0, 4\r\n\r\n7,3.2e1\r\n") == 2);
  CHECK(frames("Scaled;Frame;\n4,0;0;\n8,0;1;\n") == 2);
  CHECK(frames("4.4\n", "scaled=0.5") == 1);
  CHECK(frames(big_endian({2, 10000, 4 << 16 | 9, 0x40800000, 0x41000000})) == 2);  // 4.0, 8.0
  // Compressed, with a scale of 2 and an offset of 4.
  CHECK(frames(big_endian({6, 10000, 2 << 16 | 02011, 0x40000000, 0x40800000, 4 << 16 | 12})) == 2);

  CHECK_THAT(complaint("4\n8\n13\n"), ContainsText("in frame 2, scaled is 12"));
  CHECK_THAT(complaint("frame,scaled\n"), ContainsText("covers no frame"));
  CHECK_THAT(complaint("5000,4\n"), ContainsText("covers no frame"));
  CHECK_THAT(complaint("0,4\n5000,4\n"), ContainsText("was sampled for 2,000 frames"));

  check_refused(arguments("4\nnan\n"), "values:2: error: 'nan' is no finite number");
  check_refused(arguments("1,8\n0,4\n"), "values:2: error: the frame is 0");
  check_refused(arguments("1,2,3\n"), "values:1: error: give the 1 columns");
  check_refused(arguments(big_endian({3, 10000, 4 << 16 | 9, 0})), "HTK feature file");
  check_refused(arguments("4\n", "-1"), "no number of 0 or more");
  check_refused(arguments("4\n", "other=1"), "applies to no --expect");
  check_refused({"check", "--audio", "stress:loud"}, "stress:silence");
}

TEST_CASE("hmm's features match those of HCopy", "[check]") {
  REQUIRE_SHARED();
  const std::string expected = "features=" + shared_path("htk/features/speech_1.mfcc_d_4.htk");
  const auto check = [&](const char* clip, int status) {
    return earsim_json(
        {"check", "--audio", htk_clip_path(clip), "--expect", expected, "--tolerance", "0.1"},
        status);
  };
  CHECK(check("speech_1", 0)["golden"].back()["frames"] > 100);
  CHECK(check("speech_2", 1)["findings"][0]["first_frame"] == 0);
}

}  // namespace earsim::test
