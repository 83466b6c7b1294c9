// The two ends of a run, for firmware that is built unlike ours.
#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// Firmware that takes a hop from FIFO 0 at each interrupt on `line`, if there is one. It runs
/// `boot` once the audio has begun, and `work` for each frame.
std::string hop_taker(const TemporaryFolder& folder, int hop, const std::string& line,
                      const std::string& boot, const std::string& work) {
  folder.write("taker/firmware.yaml",
               "format: 1\ndescription: Takes hops\nsources: [taker.asm]\nsample_rate: 16 kHz\n"
               "hop: " +
                   std::to_string(hop));
  folder.write("taker/taker.asm", "LINE = " + line + R"(
        .include "lib/registers.asm"
        .entry boot
        .vector LINE, take
        .section shared
ring:   .space 2 * HOP
one:    .word 1
        .section program
boot:   open_fifo 0, ring
        set_register FIFO0_THRESHOLD, HOP
        set_register IRQ_ENABLE, 1 << LINE
        set_register IOC_ENABLE, IOC_INPUT0
  )" + boot + R"(
        ei
idle:   sleep
        jmp idle
take:   ld x0, x:[FIFO0_LEVEL]
        cmp x0, #HOP
        jlt done
        set_register FIFO0_CONSUME, HOP
  )" + work + R"(
        .frame_done
        nop
done:   reti
  )");
  return folder.path("taker");
}

}  // namespace

TEST_CASE("firmware that polls by the timer gets to finish its last frame", "[run]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 0.2, noise_signal(1));
  // It looks once a hop, half way between two arrivals.
  const std::string firmware = hop_taker(
      folder, 64, "IRQ_TIMER", "loop #5000, @on\n nop\n@on: set_register TIMER_PERIOD, 10240", "");
  const nlohmann::json json = earsim_json({"run", firmware, "--audio", audio});
  CHECK(json["deadline"]["misses"] == 0);
  CHECK(json["phases"]["drain"]["cycles"] < 10240);
}

TEST_CASE("one second settles with long hops, and with a flag but no class", "[run]") {
  const TemporaryFolder folder;
  const std::string audio = write_signal(folder, "in.wav", 1, noise_signal(1));
  const auto [hop, work] =
      GENERATE(table<int, std::string>({{1024, ""}, {256, ".decision one, loud"}}));
  const nlohmann::json json =
      earsim_json({"run", hop_taker(folder, hop, "IRQ_FIFO0", "", work), "--audio", audio});
  // Entry 2, jump 2, level 2, test 2, consume 3, nop 1, reti 2, and back to sleep 3.
  CHECK(json["cores"]["cfx"]["load"].get<double>() == Approx(17.0 / (160 * hop)));
}

}  // namespace earsim::test
