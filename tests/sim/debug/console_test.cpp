#include <set>
#include <string>
#include <vector>

#include "sim/debug/checkpoints.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {
namespace {

ProcessResult run_script(const std::string& script, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"debug", project_path("tests/sim/debug/firmware")});
  return run_earsim(options, script);
}

/// What `script` prints after `before`, which must both be accepted.
std::string printed_after(const std::string& before, const std::string& script) {
  const ProcessResult first = run_script(before);
  const ProcessResult both = run_script(before + script);
  REQUIRE(both.errors.empty());
  REQUIRE(both.output.starts_with(first.output));
  return both.output.substr(first.output.size());
}

constexpr const char* kShowAll =
    "registers\nstack\nfifo\nhear\ndevices\nprint ring\nprint block\nprint count\n";

}  // namespace

TEST_CASE("the debugger stops at a line, a label, a frame and a chain", "[debug]") {
  const auto [where, expected] = GENERATE(table<std::string, std::string>({
      {"main.asm:42", "main.asm:42, frame 0"},
      {"main.asm:38", "main.asm:40, frame 0"},
      {"main.asm:24", "boot+1 at"},
      {"registers.asm:5", "registers.asm:5, frame 0"},
      {"tally", "main.asm:48, frame 0"},
      {"boot@idle", "main.asm:30, frame 0"},
      {"frame 7", "main.asm:44, frame 7"},
      {"frame 0", "main.asm:29, frame 0"},
      {"copy", "main.asm:17, frame 0"},
      {"chain fetch", "main.asm:17, frame 0"},
      {"chain", "chain fetch at"},
      {"main.asm:18", "main.asm:18, frame 0"},
      {"tally if count == 12", "main.asm:48, frame 12"},
      {"tally if x:[ring] != 1", "main.asm:48, frame 0"},
      {"fetch if $frame >= 3", "main.asm:17, frame 3"},
      {"main.asm:44 if y0 == 0.5", "main.asm:44, frame 1"},
  }));
  const std::string output = printed_after("break " + where + "\n", "continue\n");
  CHECK_THAT(output, ContainsText("breakpoint 1"));
  CHECK_THAT(output, ContainsText(expected));
}

TEST_CASE("a watch names the CFX, HEAR or the IOC", "[debug]") {
  const auto [watch, expected] = GENERATE(table<std::string, std::string>({
      {"watch count", "main.asm:52 wrote count = 0x000001"},
      {"watch count if count > 4", "wrote count = 0x000005"},
      {"rwatch count", "main.asm:48 read count = 0x000000"},
      {"watch spare[3]", "main.asm:18 wrote spare+3"},
      {"rwatch block", "main.asm:18 read block"},
      {"watch ring[20]", "the IOC wrote ring+20"},
      {"watch HEAR_LAUNCH", "registers.asm:5 wrote"},
      {"watch gains", "the run has ended"},
  }));
  CHECK_THAT(printed_after(watch + "\n", "continue\n"), ContainsText(expected));
}

TEST_CASE("steps go into, over and out of calls, macros and interrupts", "[debug]") {
  const std::string at_call = "break main.asm:41\ncontinue\n";
  CHECK_THAT(printed_after(at_call, "step\n"), ContainsText("main.asm:48"));
  CHECK_THAT(printed_after(at_call, "next\n"), ContainsText("main.asm:42"));
  CHECK_THAT(printed_after(at_call + "step 2\n", "finish\n"), ContainsText("main.asm:42"));
  CHECK_THAT(printed_after("break main.asm:24\ncontinue\n", "next\n"), ContainsText("main.asm:25"));
  CHECK_THAT(printed_after("break main.asm:30\ncontinue\n", "next\n"), ContainsText("main.asm:31"));
  CHECK_THAT(printed_after("", "step hear 2\n"), ContainsText("main.asm:18"));

  const std::string stack = printed_after(at_call + "step\n", "stack\n");
  CHECK_THAT(stack, ContainsText("#0  tally at"));
  CHECK_THAT(stack, ContainsText("#1  on_copied+2 at"));
  CHECK_THAT(stack, ContainsText("(interrupted)"));
}

TEST_CASE("going back gives exactly the state that was there", "[debug]") {
  const std::string there = "break tally if $frame == 900\ncontinue\n";
  const std::string state = printed_after(there, kShowAll);
  CHECK(printed_after(there + "step 500\n", kShowAll) != state);
  CHECK(printed_after(there + "step 500\nback 499\nback\n", kShowAll) == state);
  CHECK(printed_after(there + "continue\nreverse\n", kShowAll) == state);
  CHECK(printed_after(there + "restart\ncontinue\n", kShowAll) == state);

  CHECK(printed_after(there + "back 3\ncontinue\n", kShowAll) == state);

  const std::string in_chain = "step hear 2001\n";
  CHECK(printed_after(in_chain + "step hear 5\nback hear 5\n", kShowAll) ==
        printed_after(in_chain, kShowAll));
}

TEST_CASE("going back from a checkpoint gives what going forward gave", "[debug]") {
  // With hmm a milestone passes every 750 frames or so. Each look is printed on the way forward,
  // and again after a move back.
  const std::string look = "registers\nstack\nfifo\nhear\nprint cepstra\nhelp\n";
  const ProcessResult result =
      run_earsim({"debug", "hmm"},
                 "watch cepstra if $frame == 1000\ncontinue\n" + look + "delete\nstep 1500000\n" +
                     look + "step hear 4000\n" + look + "step hear 1000\nback hear 1000\n" + look +
                     "watch cepstra if $frame == 1000\ncontinue\nreverse\nreverse\ncontinue\n" +
                     look + "delete\nstep 3000000\nback 1500000\n" + look);
  REQUIRE(result.errors.empty());
  std::vector<std::string> looks;
  for (std::size_t at = 0; (at = result.output.find("  pc ", at + 1)) != std::string::npos;) {
    looks.push_back(result.output.substr(at, result.output.find("break WHERE", at) - at));
  }
  REQUIRE(looks.size() == 6);
  CHECK(std::set(looks.begin(), looks.end()).size() == 3);
  CHECK(looks[3] == looks[2]);
  CHECK(looks[4] == looks[0]);
  CHECK(looks[5] == looks[1]);
}

TEST_CASE("checkpoints are few, and one is never far from where a step back leads", "[debug]") {
  using debug::kMilestoneMoments;
  constexpr std::uint64_t kMilestones = 3000;  // Over two hours of hmm.
  std::set<std::uint64_t> kept;
  for (std::uint64_t now = 0; now <= kMilestones * kMilestoneMoments; now += kMilestoneMoments) {
    kept.insert(now);
    std::erase_if(kept, [&](std::uint64_t each) { return !debug::keeps_checkpoint(each, now); });
  }
  CHECK(kept.size() < 32);
  for (const std::uint64_t distance : {1, 10, 100, 1000, 2999}) {
    const std::uint64_t goal = (kMilestones - distance) * kMilestoneMoments;
    CHECK(goal - *std::prev(kept.upper_bound(goal)) <= distance * kMilestoneMoments);
  }
}

TEST_CASE("reverse finds the past hits of a new watch, and then the start", "[debug]") {
  const std::string there = "break frame 2\ncontinue\ndelete\nwatch count\n";
  CHECK_THAT(printed_after(there, "reverse\n"), ContainsText("count = 0x000002"));
  CHECK_THAT(printed_after(there + "rc\n", "rc\n"), ContainsText("count = 0x000001"));
  CHECK_THAT(printed_after(there + "rc\nrc\n", "rc\n"), ContainsText("at reset"));
  CHECK_THAT(printed_after("step 3\n", "back 100\n"), ContainsText("at reset"));
}

TEST_CASE("memory is shown in its Q format, beside the FIFOs and HEAR", "[debug]") {
  const auto [command, expected] = GENERATE(table<std::string, std::string>({
      {"print gains", "0x00C000  49152  1.5 (Q15)"},
      {"print y:[r4]", "0xFFE000  -8192  -0.25 (Q15)"},
      {"print y:0 2 q16", "0.75 (Q16)"},
      {"print R4", "y:gains+1"},
      {"print FIFO0_LEVEL", "0x000010  16"},
      {"fifo", "16 of 32 words, threshold 16, oldest at ring"},
      {"fifo 0", "[15]"},
      {"hear", "fifo_read_view(0)"},
      {"list", ">   17"},
  }));
  CHECK_THAT(printed_after("break fetch\ncontinue\n", command + "\n"), ContainsText(expected));
}

TEST_CASE("a fault can be looked at and gone back from", "[debug]") {
  const ProcessResult result =
      run_script("continue\nprint count\nback 2\n", {"--set", "firmware.fault_frame=3"});
  CHECK(result.status == 1);
  for (const char* text : {"reti ends a call", "0x000003", "main.asm:50, frame 3"}) {
    CHECK_THAT(result.output, ContainsText(text));
  }
}

TEST_CASE("a script stops at its first mistake, and names it", "[debug]") {
  const auto [command, expected] = GENERATE(table<std::string, std::string>({
      {"contineu", "did you mean 'continue'"},
      {"break taly", "did you mean 'tally'"},
      {"break count", "is data"},
      {"break main.asm:999", "no code from line 999"},
      {"break other.asm:1", "no code from 'other.asm'"},
      {"break tally if count = 1", "a condition is"},
      {"break tally if x:r0 == 1", "cannot follow a pointer"},
      {"break tally if y:[n0] == 1", "cannot follow a pointer"},
      {"print gains[2]", "from 0 to 1"},
      {"print x:0xFFFF", "no memory at x:0xFFFF"},
      {"print x:[gains]", "not in that memory"},
      {"watch r0", "only memory"},
      {"step -1", "not a whole number"},
      {"finish", "in no call"},
      {"delete 4", "no breakpoint 4"},
      {std::string(5000, 'a'), "at most 4096 bytes"},
  }));
  const ProcessResult result = run_script("\n" + command + "\nwhere\n");
  CHECK(result.status == 2);
  CHECK(result.output.empty());
  CHECK_THAT(result.errors, ContainsText("standard input:2: error: "));
  CHECK_THAT(result.errors, ContainsText(expected));
}

TEST_CASE("a script may be saved in any ordinary way", "[debug]") {
  CHECK(printed_after("", "\xEF\xBB\xBF# why\r\n\tbreak\ttally ; here\r\n\r\ncontinue") ==
        printed_after("", "break tally\ncontinue\nquit\nwhere\n"));
}

}  // namespace earsim::test
