// The translator against the interpreter.
#include <fmt/core.h>

#include <fstream>
#include <set>
#include <stdexcept>

#include "chip_run.hpp"
#include "isa/assembler/assembler.hpp"
#include "isa/assembler/disassembler.hpp"
#include "isa/cfx/semantics.hpp"
#include "lone_core.hpp"
#include "random_code.hpp"
#include "support/catch.hpp"

namespace earsim::test {
namespace {

/// A loop whose pointers move by constants, and start near an end of a RAM.
std::string random_walk(RandomCode& random) {
  const auto pick = [&](const auto& choices) {
    return choices[random.between(0, std::ssize(choices) - 1)];
  };
  const MemoryWords words = ChipConfig().memory.words;
  const std::array<Address, 4> ends = {0, words.x, kSharedBase,
                                       kSharedBase + LoneCore::kSharedWords};
  const std::array steps = {"", "+", "-"};
  std::string text;
  for (const int pointer : {0, 1, 4}) {
    const std::int64_t inside = random.between(-2, 30);
    const auto end = random.between(0, pointer == 4 ? 1 : 3);
    text += fmt::format("mov r{}, #{}\n", pointer, ends[end] + (end % 2 == 0 ? inside : -inside));
  }
  text +=
      fmt::format(fmt::runtime(pick(std::array{"loop #{}, end\n", "mov n3, #{}\nloop n3, end\n"})),
                  random.between(1, 18));
  for (auto left = random.between(1, 3); left > 0; --left) {
    const std::array forms = {"add a0, x0 || ld x0, {0}]{1}\n", "st {0}]{1}, a0\n",
                              "ld a1, {0}+{2}]\n"};
    text += fmt::format(fmt::runtime(pick(forms)), pick(std::array{"x:[r0", "x:[r1", "y:[r4"}),
                        pick(steps), random.between(0, 5));
  }
  return text + "end: halt\n";
}

}  // namespace

TEST_CASE("Loops that walk to the ends of RAM leave the same state on both engines", "[engines]") {
  RandomCode random(2);
  int faults = 0;
  constexpr int kTrials = 1500;
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::string text = random_walk(random);
    const Image image = assemble_text(text);
    LoneCore interpreter(image, Engine::kInterpreter);
    LoneCore translator(image, Engine::kJit);
    for (LoneCore* lone : {&interpreter, &translator}) {
      lone->randomise(trial);
      lone->core.run(trial % 8 == 0 ? 20 : 200);
    }
    INFO("trial " << trial << '\n' << text);
    REQUIRE(translator.state() == interpreter.state());
    faults += interpreter.core.fault() ? 1 : 0;
  }
  CHECK((faults > kTrials / 10 && faults < kTrials / 2));
}

TEST_CASE("Random instructions leave the same state on both engines", "[engines]") {
  RandomCode random(1);
  std::set<const cfx::Operation*> seen;
  Cycles translated = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    // Every other trial is a loop, in which registers are pinned.
    std::vector<std::uint32_t> words =
        assemble_text("loop #2, 4\n nop\n nop\n nop\n halt").segments[0].words;
    std::string text;
    for (int i = 1; i <= 3; ++i) {
      const std::vector<cfx::Part> parts = random.instruction();
      for (const cfx::Part& part : parts) seen.insert(part.operation);
      words[i] = cfx::encode(parts, i).value();
      text += disassemble_instruction(words[i], i) + '\n';
    }
    if (trial % 2 == 0) words.erase(words.begin());
    const Image image{.segments = {{Space::kP, 0, words}}};
    LoneCore interpreter(image, Engine::kInterpreter);
    LoneCore translator(image, Engine::kJit);
    for (LoneCore* lone : {&interpreter, &translator}) {
      lone->randomise(trial);
      lone->core.run(100);
    }
    INFO("trial " << trial << '\n' << text);
    REQUIRE(translator.state() == interpreter.state());
    translated += translator.core.translated_cycles();
  }
  constexpr std::size_t kProgramMemoryOperations = 2;
  CHECK(seen.size() + cfx::control_rows().size() + kProgramMemoryOperations ==
        cfx::operations().size());
  if (jit_available()) CHECK(translated > 10'000);
}

TEST_CASE("Random programs with interrupts and HEAR give the same events on both engines",
          "[engines]") {
  const int seed = GENERATE(range(0, 40));
  INFO("seed " << seed);
  RandomCode random(seed);
  ChipRun run{.source = random.program(), .config = random_chip(random)};
  run.setup.drain_cycles = 0;
  run.setup.jitter = {static_cast<std::uint64_t>(seed), seed % 2 * 9, seed % 2 * 3};
  for (int i = 0; i < 400; ++i) run.input.push_back(wrap_word(random.number(kWordBits)));

  const std::string log = run.log();
  CHECK_THAT(log, !ContainsText("fault"));
  CHECK_THAT(log, ContainsText("began fft") && ContainsText("entered 12"));
  run.watches = Observer::kInstructions | Observer::kCalls;
  run.setup.audio_quantum = 1000 * static_cast<Cycles>(seed);
  const bool neither_changes_anything = run.log(Engine::kJit) == log;
  CHECK(neither_changes_anything);
  run.watches = Observer::kTrail;
  CHECK_THAT(run.log(), ContainsText(" ran "));
}

TEST_CASE("A trail holds each instruction's cycle, accesses and saturations", "[engines]") {
  struct Tracker : Observer {
    unsigned interests() const override { return kTrail; }
    bool can_trail(Address pc) const override { return pc != 7; }
    void instruction(Address pc, Cycles) override { interpreted.push_back(pc); }
    void trail(std::span<const Footprint> more, Cycles horizon) override {
      footprints.append_range(more);
      for (const Footprint& footprint : more) cycles.push_back(horizon - footprint.lead);
    }
    std::vector<Address> interpreted;
    std::vector<Footprint> footprints;
    std::vector<Cycles> cycles;
  } tracker;
  if (!jit_available()) return;
  const Image image = assemble_text(R"(
        mov r0, #SHARED_BASE + 5
        mov r4, #9
        mov x0, #-8388608
        neg a0, x0 || st x:[r0], x0
        st x:[r0]+, a0 || ld y0, y:[r4]
        tst a0
        jgt 7
        nop
        loop #3000, end
        nop
end:    halt
  )");
  LoneCore lone(image, Engine::kJit, {&tracker});
  lone.core.run(10'000);
  // The interpreter also takes a step of the loop, when the trail is full.
  CHECK(tracker.interpreted == std::vector<Address>{7, 9, 10});
  REQUIRE(tracker.footprints.size() == 3007);
  const Footprint& store = tracker.footprints[4];
  CHECK(store.pc == 4);
  CHECK(store.addresses == std::array<Address, 2>{kSharedBase + 5, 9});
  CHECK(store.overwritten[0] == kWordMin);
  CHECK((store.saturations == 1 && store.overflows == 0));
  CHECK(tracker.footprints[6].cc == 1);
  CHECK(tracker.cycles[7] == 9);  // after the jump's two cycles, and the interpreted nop
  CHECK(tracker.cycles.back() == 3009);
}

TEST_CASE("Translated code is not writable while it runs", "[engines]") {
  struct Inspector : Observer {
    unsigned interests() const override { return kMarks; }
    void mark(const Mark&, Cycles) override {
      std::getline(std::ifstream("/proc/self/maps"), mappings, '\0');
    }
    std::string mappings;
  } inspector;
  const Image image = assemble_text("nop\n.frame_done\n halt");
  LoneCore lone(image, Engine::kJit, {&inspector});
  lone.core.run(10);
  CHECK(lone.core.translated_cycles() == (jit_available() ? 1 : 0));
  CHECK_THAT(inspector.mappings, ContainsText(" r-xp ") && !ContainsText(" rwx"));
}

TEST_CASE("An exception in a step passes through translated code", "[engines]") {
  struct Thrower : Observer {
    unsigned interests() const override { return kMarks; }
    void mark(const Mark&, Cycles) override { throw std::runtime_error("from a platform"); }
  } thrower;
  const Image image = assemble_text("nop\n.frame_done\n halt");
  LoneCore lone(image, Engine::kJit, {&thrower});
  CHECK_THROWS_WITH(lone.core.run(10), "from a platform");
}

TEST_CASE("A write to program memory takes effect on both engines", "[engines]") {
  // The loops are long enough for the changed program to be translated again.
  const Image image = assemble_text(R"(
        call count
        mov r0, #double
        ld a1, p:[r0]
        mov r0, #patched
        st p:[r0], a1
        call count
        st p:[r0], a2
        call count
count:  loop #20000, end
patched: add a0, #1
end:    ret
double: add a0, #2
  )");
  const Engine engine = GENERATE(Engine::kInterpreter, Engine::kJit);
  LoneCore lone(image, engine);
  for (Cycles limit = 0; !lone.core.stopped(); limit += 1000) lone.core.run(limit);
  CHECK(lone.core.registers().get(cfx::kA0) == to_accumulator(60'000));
  CHECK_THAT(lone.core.fault().value().cause, ContainsText("no instruction at P:0x0009"));
  CHECK(lone.core.counts_by_address().at(9).instructions == 40'000);
  if (engine == Engine::kJit && jit_available()) CHECK(lone.core.translated_cycles() > 30'000);
}

}  // namespace earsim::test
