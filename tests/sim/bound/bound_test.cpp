#include "sim/bound/bound.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "isa/assembler/assembler.hpp"
#include "sim/bound/stopwatch.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/host/workers.hpp"
#include "sim/run/simulate.hpp"
#include "support/catch.hpp"
#include "support/firmware_run.hpp"

namespace earsim::bound {
namespace {

/// The bound of a function `work` with this body, on the default chip, or else its obstacle.
std::string bound_of(const std::string& body, const std::string& rest = "") {
  const Image image =
      assemble_text(".entry work\n.function work\n" + body + "\nret\n.endfunction\n" + rest);
  const Bound bound = find_bounds({}, image).at(0);
  return bound.cycles ? std::to_string(*bound.cycles) : bound.obstacle;
}

/// Programs whose branches and counts depend on a table, on random registers, or on nothing.
class RandomFlow {
 public:
  explicit RandomFlow(int seed) : random_(seed) {}

  std::string program() {
    std::string text = R"(
        .entry main
        .vector IRQ_TIMER, tick
        .section x
counts: .word 3, 0, 1, 2
noise:  .word 12345
        .section shared
buffer: .zero 64
        .chain work
        fft input=buffer, output=buffer, size=32
        .endchain
        .function main
        mov x0, #37
        st x:[TIMER_PERIOD], x0
        mov x0, #1 << IRQ_TIMER
        st x:[IRQ_ENABLE], x0
        ei
        loop #12, @end
        ld a0, x:[HEAR_BUSY]
        tst a0
        jne @busy
        mov x0, #work
        st x:[HEAR_LAUNCH], x0
@busy:  call routine0
@end:   halt
        .endfunction
        .function tick
        reti
        .endfunction
        .macro draw                     ; a0 = 0 to 3
        ld x0, x:[noise]
        mov y0, #1365
        mpy a0, x0, y0
        mov a0, a0.l
        add a0, #7
        st x:[noise], a0.h
        asr a0, a0, #13
        and a0, a0, #3
        .endmacro
)";
    for (routine_ = 0; routine_ < kRoutines; ++routine_) {
      const bool passes_on = routine_ + 1 < kRoutines && pick(3) == 0;
      text += fmt::format(".function routine{}\n{}{}\n.endfunction\n", routine_, statements(0),
                          passes_on ? fmt::format("jmp routine{}", routine_ + 1) : "ret");
    }
    return text;
  }

  ChipConfig chip() {
    ChipConfig config;
    config.cfx = {.macs = 1 + pick(2), .branch_cycles = pick(4), .loop_depth = 16};
    config.memory.program_wait = pick(2);
    config.memory.shared_wait = pick(3);
    config.memory.device_wait = pick(3);
    config.memory.conflict_cycles = pick(4);
    config.hear.costs.fft_butterfly = 1 + pick(4);
    return config;
  }

 private:
  static constexpr int kRoutines = 3;

  int pick(int count) { return static_cast<int>(random_() % count); }

  std::string statements(int depth) {
    std::string text;
    for (int count = 1 + pick(4); count > 0; --count) {
      text += depth < 2 && pick(2) == 0 ? compound(depth) : simple();
    }
    return text;
  }

  std::string simple() {
    switch (pick(7)) {
      case 0:
        return routine_ + 1 < kRoutines ? fmt::format("call routine{}\n", routine_ + 1) : "nop\n";
      case 1:
        return "mac a1, x0, y0 || mac a2, x0, y0\nld x0, x:[buffer]\n";
      case 2:
        return "mov r0, #buffer\ndraw\ntst a0 || mov r1, #0\nmovne r0, r1\n"
               "ld x0, x:[r0]\n";
      case 3:
        return "ld r0, x:[FIFO0_READ]\nld x0, x:[r0]+\nst x:[r0], x0\n";
      case 4:
        return pick(4) == 0 ? fmt::format("draw\nst x:[counts + {}], a0\n", pick(4)) : "nop\n";
      case 5:
        return pick(8) == 0 ? "draw\nmov r0, a0\nst x:[r0+counts], a0\n" : "nop\n";
      default:
        return "ld x0, x:[TIMER_CYCLES]\n";
    }
  }

  std::string compound(int depth) {
    // Each level of each routine has a counter of its own, from r2 to r7.
    const int counter = 2 + 2 * routine_ + depth;
    constexpr std::string_view kForms[] = {
        "draw\ncmp a0, #1\njgt @{0}\n{1}jmp @{0}_\n@{0}:\n{2}@{0}_:\n",
        "loop #{4}, @{0}\n{1}draw\ntst a0\nbreakeq\n{2}@{0}:\n",
        "draw\n.bound 3\nloop a0, @{0}\n{1}@{0}:\n",
        "ld n0, x:[counts + {4}]\n.bound 3\nloop n0, @{0}\n{1}@{0}:\n",
        "mov r{3}, #{4}\n@{0}:\n{1}adda r{3}, #-1\ncmp r{3}, #0\njge @{0}\n",
        ("draw\nmov r{3}, a0\n@{0}: .bound 3\ncmp r{3}, #0\njeq @{0}_\nadda r{3}, #-1\n"
         "draw\ntst a0\njeq @{0}\n{1}jmp @{0}\n@{0}_:\n"),
        ("draw\nmov r{3}, a0\njmp @{0}_\n@{0}:\n{1}adda r{3}, #-1\n@{0}_: cmp r{3}, #0\n"
         ".bound 3\njne @{0}\n")};
    const std::string_view form = kForms[pick(std::size(kForms))];
    const int label = labels_++;
    const std::string first = statements(depth + 1);
    const std::string second = statements(depth + 1);
    return fmt::format(fmt::runtime(form), label, first, second, counter, pick(4));
  }

  std::mt19937 random_;
  int routine_ = 0;
  int labels_ = 0;
};

/// What is wrong with the bounds of a run; "" if every function that returned kept to its bound.
/// Only where functions `may_wait` for HEAR is it right for one to have no bound.
std::string breaches(const std::vector<Bound>& bounds, const std::vector<Observed>& observed,
                     bool may_wait = false) {
  std::string text;
  for (std::size_t i = 0; i < bounds.size(); ++i) {
    if (observed[i].runs == 0 || observed[i].worst <= bounds[i].cycles.value_or(0)) continue;
    if (may_wait && !bounds[i].cycles) continue;
    text += fmt::format("{} took {}, over {} {}\n", bounds[i].name, observed[i].worst,
                        bounds[i].cycles.value_or(0), bounds[i].obstacle);
  }
  return text;
}

}  // namespace

// An instruction is a cycle, a taken branch one more, and each body is followed by a ret of 2.
TEST_CASE("a bound is the cost of the longest path", "[bound]") {
  CHECK(bound_of("nop") == "3");
  CHECK(bound_of("jeq @a\nnop\nnop\nnop\n@a: jne @b\n@b:") == "8");
  CHECK(bound_of("clr a0\ntst a0\njeq @a\nnop\nnop\nnop\n@a:") == "6");
  CHECK(bound_of("loop #60000, @a\nloop #50000, @a\nadd a0, #1\n@a:") == "3000060003");
  CHECK(bound_of("clr a0\nloop #60000, @a\nadd a0, #1\n@a:") == "60004");
  CHECK(bound_of("loop #0, @a\nnop\n@a:") == "4");
  CHECK(bound_of("loop #5, @a\nbreakeq\nnop\n@a:") == "13");
  CHECK(bound_of(".bound 7\nloop r0, @a\nnop\nnop\n@a:") == "17");
  CHECK(bound_of("mov a0, #4\n@a: add a0, #-1\ntst a0\njne @a") == "18");
  CHECK(bound_of("mov r0, #other\ncall [r0]", ".function other\nret\n.endfunction") == "7");
}

TEST_CASE("an access pays the most that its address allows", "[bound]") {
  CHECK(bound_of("ld x0, x:[0]") == "3");
  CHECK(bound_of("ld x0, y:[r0]") == "3");
  CHECK(bound_of("ld x0, x:[SHARED_BASE]") == "3");
  CHECK(bound_of("ld x0, x:[SHARED_BASE]\nst x:[HEAR_LAUNCH], x0") == "5");
  CHECK(bound_of("st x:[HEAR_LAUNCH], x0\nld x0, x:[SHARED_BASE]") == "6");
  CHECK(bound_of("ld x0, x:[HEAR_BUSY]") == "4");
  CHECK(bound_of("ld x0, x:[r0]") == "4");
}

TEST_CASE("a count in a table is trusted only if nothing can write it", "[bound]") {
  const std::string body = "ld r0, x:[count]\n.bound 100\nloop r0, @a\nnop\n@a:";
  const std::string table =
      ".vector 0, other\n.section x\ncount: .word 5\n.section program\nother: ";
  CHECK(bound_of(body, table + "st x:[count + 1], x0\nst y:[r4], x0\nreti") == "9");
  CHECK(bound_of(body, table + "st x:[count], x0\nreti") == "104");
  CHECK(bound_of(body, table + "st x:[r0], x0\nreti") == "104");
  CHECK(bound_of(body, table + "jmp [r0]") == "104");
}

TEST_CASE("what cannot be bounded is named, with its place", "[bound]") {
  CHECK_THAT(bound_of("loop r0, @a\nnop\n@a:"), ContainsText("text.asm:3:1: this loop's count"));
  CHECK_THAT(bound_of("@a: ld a0, x:[HEAR_BUSY]\ntst a0\njne @a"),
             ContainsText(":5:1: nothing known"));
  CHECK_THAT(bound_of("mov r0, #0\n@a: adda r0, #1\njne @a"), ContainsText("nothing known"));
  CHECK_THAT(bound_of("call [r0]"), ContainsText("target"));
  CHECK_THAT(bound_of("call work"), ContainsText("recursive"));
  CHECK_THAT(bound_of("st p:[r0], a0"), ContainsText("may change the program"));
  CHECK_THAT(bound_of("ld x0, x:[EXTERNAL_BASE]"), ContainsText("outside the chip"));
  CHECK_THAT(bound_of("@a: loop #2, @b\njmp @a\n@b:"), ContainsText("nest deeper"));
  const Image patched = assemble_text(
      ".chain sum\nfill output=SHARED_BASE, count=1, value=0\n.endchain\nst x:[sum + 2], x0");
  CHECK_THAT(find_bounds({}, patched).at(0).obstacle, ContainsText("rewrites this step"));
}

TEST_CASE("no random program on any chip takes longer than its bound", "[bound]") {
  constexpr int kPrograms = 60;
  const auto outcomes = run_jobs(kPrograms, default_worker_count(), [](std::size_t seed) {
    RandomFlow random(static_cast<int>(seed));
    const Image image = assemble_text(random.program());
    const ChipConfig config = random.chip();
    Stopwatch stopwatch(image);
    run_chip(config, image, {.drain_cycles = 100'000'000, .observers = {&stopwatch}});
    // The third function is routine0.
    if (stopwatch.observed().at(2).runs != 12) return std::string("it did not finish");
    return breaches(find_bounds(config, image), stopwatch.observed());
  });
  for (int seed = 0; seed < kPrograms; ++seed) {
    INFO("seed " << seed << ": " << outcomes[seed].bytes);
    CHECK(outcomes[seed].bytes.empty());
  }
}

TEST_CASE("shipped firmware keeps to its bounds, which are exact for these routines", "[bound]") {
  const auto [firmware, names] = GENERATE(table<std::string, std::vector<std::string>>({
      {"hmm", {"classify", "mel_binning", "lifter_delta"}},
      {"scene", {"network", "scene_modulation", "scene_tonality"}},
  }));
  const Design design = resolve(test::request_for(firmware, {}));
  const Image image = assemble(assembly_input(design));
  const std::vector<Bound> bounds = find_bounds(chip_config(design.settings), image);
  const std::string wrong = in_worker([&, &names = names] {
    Stopwatch stopwatch(image);
    simulate(design, image, *open_audio(kDemoAudioPath, audio_request(design)),
             {.observers = {&stopwatch}});
    std::string text = breaches(bounds, stopwatch.observed(), design.firmware.name() == "scene");
    for (const std::string& name : names) {
      const auto found = std::ranges::find(bounds, name, &Bound::name);
      const Cycles seen = stopwatch.observed().at(found - bounds.begin()).worst;
      if (found->cycles != seen) text += fmt::format("{} took only {}\n", name, seen);
    }
    return text;
  });
  INFO(wrong);
  CHECK(wrong.empty());
}

}  // namespace earsim::bound
