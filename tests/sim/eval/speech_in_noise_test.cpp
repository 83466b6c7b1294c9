#include <cmath>
#include <numbers>

#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// Its flag is on when the frame's first sample is positive, and not by much.
std::string write_flag_firmware(const TemporaryFolder& folder) {
  folder.write("flag/firmware.yaml",
               "format: 1\nsources: [main.asm]\nsample_rate: 16 kHz\nhop: 160\n"
               "classes: [speech, music, hum]\n");
  folder.write("flag/main.asm", R"(
        .entry start
INPUT_FIFO = 0
        .include "lib/frames.asm"
        .section shared
audio:  .space 2 * FRAME
        .section x
class:  .word 0
flag:   .word 0
        .function start
        start_input audio
@frame: await_frame
        ld a0, x:[FIFO0_DATA]
        set_register FIFO0_CONSUME, HOP - 1
        mov x0, #q(0.02)
        cmp a0, x0 || mov x1, #0
        copygt a0, x1
        st x:[flag], a0
        .decision class
        .decision flag, speech_in_noise
        .frame_done
        jmp @frame
        .endfunction
)");
  return folder.path("flag");
}

}  // namespace

TEST_CASE("run says when a flag was on", "[flags]") {
  const TemporaryFolder folder;
  write_signal(folder, "pulse.wav", 1,
               [](double time) { return time >= 0.25 && time < 0.5 ? 0.01 : 0.0; });
  const std::vector<std::string> words = {"run", write_flag_firmware(folder), "--audio",
                                          folder.path("pulse.wav")};
  const nlohmann::json spans = earsim_json(words)["flags"]["speech_in_noise"];
  REQUIRE(spans.size() == 1);
  CHECK(spans[0]["start"].get<double>() == Approx(0.26).margin(0.001));
  CHECK(spans[0]["end"].get<double>() == Approx(0.51).margin(0.001));
  CHECK_THAT(run_earsim(words).output,
             ContainsText("speech_in_noise: for 0.25 s, from 0.26 to 0.51 s"));
}

TEST_CASE("eval scores speech in noise by ratio", "[flags]") {
  const TemporaryFolder folder;
  // Each frame starts at the hum's trough, so a mixture's first sample is 0.025 (g - 1.414) /
  // sqrt(g^2 + 1) for a ratio g: negative up to 0 dB, 0.0045 at 5, 0.0132 at 10 and 0.0184 at 15.
  write_signal(folder, "corpus/speech/a.wav", 1, [](double) { return 0.025; });
  write_signal(folder, "corpus/hum/a.wav", 0.5,
               [](double time) { return -0.5 * std::cos(2 * std::numbers::pi * 100 * time); });
  write_signal(folder, "corpus/music/a.wav", 1,
               [](double time) { return time < 0.25 ? 0.01 : 0.0; });
  const nlohmann::json json = earsim_json(
      {"eval", write_flag_firmware(folder), "--corpus", folder.path("corpus")})["speech_in_noise"];
  CHECK(json["speech"]["alone"] == 0);
  CHECK(json["music"]["alone"] == 0.25);
  CHECK(json["music"]["with_speech"].empty());
  REQUIRE(json["hum"]["with_speech"].size() == 5);
  for (const nlohmann::json& point : json["hum"]["with_speech"]) {
    CHECK(point["reported"] == (point["snr_db"] > 0 ? 1 : 0));
  }
}

}  // namespace earsim::test
