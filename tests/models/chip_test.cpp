// The blocks of the chip in time. Expected cycles are worked out from the costs of ChipConfig: an
// instruction takes 1 cycle, a taken branch or a device access 2, so `set` takes 3.
#include "chip_run.hpp"
#include "support/catch.hpp"

namespace earsim::test {
namespace {

auto has_line(const std::string& line) { return ContainsText('\n' + line + '\n'); }

/// A chain of one step of 10 + 4 cycles, which halves four words.
constexpr const char* kHalvingChain = R"(
        .section shared
data:   .word 2, 4, 6, 8
half:   .q23 0.5, 0.5, 0.5, 0.5
result: .zero 4
        .chain halve, interrupt=1
        window input=data, coefficients=half, output=result, count=4
        .endchain
        .align 256
far:    .zero 1
        .section program
)";

/// Passes blocks of 4 samples from input 1 to the output, through FIFO 4.
constexpr const char* kPassThrough = R"(
        .section shared
ring:   .zero 10
        .section program
        set FIFO4_START, ring
        set FIFO4_SIZE, 10
        set FIFO4_PRODUCE, 4
        set IOC_INPUT1_FIFO, 4
        set IOC_BLOCK, 4
        set IOC_ENABLE, IOC_INPUT1 | IOC_OUTPUT
        sleep
)";

}  // namespace

TEST_CASE("The timer interrupts on its period, and sleep costs no busy cycle", "[chip]") {
  const ChipRun run{R"(
        .entry boot
        .vector IRQ_TIMER, tick
boot:   set TIMER_PERIOD, 100
        set IRQ_ENABLE, 1 << IRQ_TIMER
        ei
        loop #3, end
        sleep
end:    halt
tick:   add a0, #1
        reti
  )"};
  // The write is in cycle 3. After the last tick: entry 2, jump 2, add 1, reti 2, halt 1.
  CHECK_THAT(run.log(), has_line("103 raised 12") && has_line("303 raised 12") &&
                            has_line("311 halted") && ContainsText(" interrupt=6 "));
}

TEST_CASE("The lowest pending line is served first, and cc survives a handler", "[chip]") {
  const ChipRun run{R"(
        .entry boot
        .vector 3, third
        .vector 5, fifth
boot:   set IRQ_ENABLE, 0b101000
        set IRQ_RAISE, 0b111000
        mov cc, x0
        ei
        ld x1, x:[IRQ_PENDING]
        halt
third:  mov y0, #3
        tst y1
        reti
fifth:  mov n0, y0
        reti
  )"};
  CHECK_THAT(run.log(), ContainsText(" x1=16 ") && ContainsText(" n0=3 n1=0 ") &&
                            ContainsText("l3=0 cc=56 flags=0 \noutput"));
}

TEST_CASE("HEAR reads its inputs in its first cycle and commits in its last", "[chip]") {
  const ChipRun run{std::string(kHalvingChain) + R"(
        set HEAR_LAUNCH, halve
        st x:[data], y0
        loop #10, late
        nop
late:   nop
        .probe before, result
        nop
        .probe after, result
        halt
  )"};
  // The store conflicts, so the probes fall in cycles 17 and 18 of a step from 2 to 16.
  CHECK_THAT(run.log(), has_line("2 began window") && has_line("16 ended") &&
                            has_line("16 raised 9") && has_line("18 probe after 1 2 3 4"));
  ChipRun sooner = run;
  sooner.config.hear.costs.window_setup = 12;
  CHECK_THAT(sooner.log(),
             has_line("17 probe before 0 0 0 0") && has_line("18 probe after 1 2 3 4"));
}

TEST_CASE("Only accesses to a bank that HEAR holds conflict", "[chip]") {
  ChipRun run{std::string(kHalvingChain) + R"(
        set HEAR_LAUNCH, halve
        ld y0, x:[data]
        ld y0, x:[far]
        ld y0, x:[result]
        set IRQ_ENABLE, 1 << IRQ_HEAR1
        sleep
        ld y0, x:[result]
        halt
  )"};
  run.config.memory.conflict_cycles = 2;
  CHECK_THAT(run.log(), ContainsText(" conflict=4 multiplier=0 hear=0 ") && has_line("16 ended") &&
                            has_line("overlap 12 "));
  run.config.memory.arbitration = Arbitration::kCfxFirst;
  CHECK_THAT(run.log(), ContainsText(" conflict=0 multiplier=0 hear=4 ") && has_line("20 ended"));
  run.config.memory.ports = 2;
  CHECK_THAT(run.log(), ContainsText(" conflict=0 multiplier=0 hear=0 ") && has_line("16 ended"));
}

TEST_CASE("Launches queue, and HEAR's own clock stretches a step", "[chip]") {
  ChipRun run{std::string(kHalvingChain) + R"(
        set HEAR_LAUNCH, halve
        st x:[HEAR_LAUNCH], x0
        ld y0, x:[HEAR_BUSY]
        sleep
  )"};
  run.config.hear.clock_hz = run.config.clock_hz / 2;
  CHECK_THAT(run.log(),
             has_line("30 began window") && has_line("58 ended") && ContainsText(" y0=2 "));
  run.config.hear.queue_depth = 1;
  CHECK_THAT(run.log(), ContainsText("3 fault at 2: HEAR_LAUNCH: 1 chains are unfinished"));
}

TEST_CASE("Wait states and a single multiplier cost cycles", "[chip]") {
  ChipRun run{R"(
        mov r1, #SHARED_BASE
        mac a0, x0, y0 || mac a2, x1, y0 || ld x0, x:[r0] || ld y0, y:[r4]
        ld x0, x:[r1]
        halt
  )"};
  CHECK_THAT(run.log(), has_line("4 halted"));
  run.config.cfx.macs = 1;
  run.config.memory.data_wait = 1;
  run.config.memory.shared_wait = 2;
  run.config.memory.program_wait = 3;
  CHECK_THAT(run.log(), has_line("21 halted") && ContainsText(" wait=16 conflict=0 multiplier=1 "));
}

TEST_CASE("Audio passes through a FIFO two blocks late, and drains", "[chip]") {
  ChipRun run{.source = kPassThrough, .input = ramp(20)};
  run.setup.channels = 2;
  // The audio starts in cycle 16, a block takes 640 cycles, and the third is short.
  CHECK_THAT(run.log(), ContainsText("\noutput 0 0 0 0 0 0 0 0 2 4 6 8 10 12 14 16 18 20 0 0 ") &&
                            has_line("656 raised 4") && has_line("2576 raised 13") &&
                            !ContainsText("underrun") && !ContainsText("overrun"));
}

TEST_CASE("A full FIFO loses words, and an empty one gives zeros", "[chip]") {
  const ChipRun run{.source = R"(
        set FIFO0_SIZE, 10
        set FIFO0_THRESHOLD, 10
        set IRQ_ENABLE, 1 << IRQ_FIFO0
        set IOC_ENABLE, IOC_INPUT0
        sleep
        set FIFO0_CONSUME, 9
        ld y0, x:[FIFO0_DATA]
        ld y1, x:[FIFO0_DATA]
        ld x1, x:[FIFO0_STATUS]
        halt
  )",
                    .input = ramp(100)};
  CHECK_THAT(run.log(), has_line("2570 overrun of 6") && has_line("2575 underrun of 1") &&
                            ContainsText(" x1=3 y0=10 y1=0 "));
}

TEST_CASE("HEAR sees a FIFO's ring as a straight window", "[chip]") {
  const ChipRun run{R"(
        .section shared
ring:   .word 6, 8, 0, 2, 4
half:   .q23 0.5, 0.5, 0.5, 0.5
        .chain halve
        window input=fifo_read_view(2), coefficients=half, output=fifo_write_view(2), count=4
        .endchain
        .section program
        set FIFO2_SIZE, 5
        set FIFO2_PRODUCE, 3
        st x:[FIFO2_CONSUME], x0
        set HEAR_LAUNCH, halve
        loop #20, end
        nop
end:    .probe ring, ring
        halt
  )"};
  CHECK_THAT(run.log(), ContainsText("probe ring 3 4 0 1 2\n"));
}

TEST_CASE("Controls interrupt at their samples", "[chip]") {
  ChipRun run{.source = R"(
        set IRQ_ENABLE, 1 << IRQ_CONTROL
        set IOC_ENABLE, 0
        loop #2, end
        sleep
        set IRQ_PENDING, 1 << IRQ_CONTROL
end:    ld y0, x:[CONTROL_VOLUME]
        ld y1, x:[CONTROL_PRESSES]
        halt
  )",
              .input = ramp(100)};
  run.setup.controls = {{10, ControlEvent::Kind::kVolume, -6}, {25, ControlEvent::Kind::kButton}};
  CHECK_THAT(run.log(), has_line("1604 raised 14") && has_line("4004 raised 14") &&
                            ContainsText(" y0=-6 y1=1 "));
}

TEST_CASE("Cycles stay exact past 2^32, at a clock that is no whole number of picoseconds",
          "[chip]") {
  ChipRun run{"set IOC_BLOCK, 1000\n set IOC_ENABLE, 0\n sleep"};
  run.config.clock_hz = 5'120'000;
  run.setup.sample_rate = 3;
  run.input = ramp(2000);
  CHECK_THAT(run.log(), has_line("5120000004 raised 13"));
}

TEST_CASE("Firmware that never stops or never listens still comes to an end", "[chip]") {
  ChipRun run{.source = "spin: jmp spin", .input = ramp(16)};
  run.config.clock_hz = 16'000;
  run.setup.drain_cycles = 80;
  CHECK_THAT(run.log(), has_line("16024 raised 13") && has_line("16104 finished"));
}

TEST_CASE("A fault ends the run with its place and cause", "[chip]") {
  const auto [source, fault] = GENERATE(table<std::string, std::string>({
      {"nop", "at 1: there is no instruction at P:0x0001"},
      {"mov r0, #5000\n ld x0, y:[r0]", "at 1: read of Y:0x1388, where there is no memory"},
      {"mov r0, #-1\n st x:[r0], x0", "at 1: write to X:0xFFFFFF"},
      {"ld x0, x:[EXTERNAL_BASE]", "at 0: read of X:0xC000"},
      {"ld x0, x:[IRQ_RAISE + 1]", "at 0: read of X:0x8003"},
      {"mov r0, #-1\n jmp [r0]", "outside program memory"},
      {"again: call again", "nest more than 16 deep"},
      {"again: loop #2, end\n jmp again\nend: halt", "loops nest more than 8 deep"},
      {"ret", "nothing to return to"},
      {"call 1\n reti", "at 1: reti ends a call"},
      {"call 1\n loop #2, end\n ret\nend: halt", "at 2: return while a loop is open"},
      {"break", "break with no open loop"},
      {"set FIFO0_LEVEL, 1", "FIFO0_LEVEL: it can only be read"},
      {"set FIFO0_SIZE, 3000", "hold at most 2048"},
      {"set FIFO0_START, 100", "does not lie in shared RAM"},
      {"set IOC_BLOCK, 0", "IOC_BLOCK: 0 is not from 1 to 1024"},
      {"set HEAR_LAUNCH, 5", "outside shared RAM"},
      {"set HEAR_LAUNCH, SHARED_BASE\n sleep", "fault at 16384"},
      {".entry boot\nboot: set IRQ_ENABLE, 1 << IRQ_TIMER\n st x:[IRQ_RAISE], x0\n ei\n nop",
       "IRQ_TIMER is enabled, but has no .vector"},
  }));
  INFO(source);
  CHECK_THAT(ChipRun{source}.log(), ContainsText(fault));
}

TEST_CASE("Program memory may end among the vectors", "[chip]") {
  ChipRun run{"jmp 10"};
  run.config.memory.words.program = 8;
  CHECK_THAT(run.log(), has_line("0 fault at 0: jump to 0xa, outside program memory"));
  run.source = "set IRQ_ENABLE, 1 << 7\n st x:[IRQ_RAISE], x0\n ei\n halt";
  CHECK_THAT(run.log(), ContainsText("the vector of interrupt 7 is outside program memory"));
}

TEST_CASE("A handler can run the loop that it interrupted", "[chip]") {
  const ChipRun run{R"(
        .entry boot
        .vector IRQ_TIMER, tick
boot:   set TIMER_PERIOD, 50
        set IRQ_ENABLE, 1 << IRQ_TIMER
        ei
        call count
        halt
tick:   set TIMER_PERIOD, 0
        call count
        reti
count:  loop #10, end
        loop #10, end
        adda n0, #1
end:    ret
  )"};
  CHECK_THAT(run.log(), ContainsText(" n0=200 "));
}

}  // namespace earsim::test
