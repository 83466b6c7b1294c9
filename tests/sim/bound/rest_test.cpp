// The proof that HEAR is at rest, against runs of programs that share it well or badly.
#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "isa/assembler/assembler.hpp"
#include "sim/bound/bound.hpp"
#include "sim/bound/stopwatch.hpp"
#include "sim/host/workers.hpp"
#include "support/catch.hpp"

namespace earsim::bound {
namespace {

/// A main loop and three handlers that launch chains, wait for them and pass a flag, at random.
/// Each touch of HEAR's buffer is a function of its own, which shows whether it met a conflict.
class RandomSchedule {
 public:
  explicit RandomSchedule(int seed) : random_(seed) {}

  std::string program() {
    const std::string main = statements();
    const std::string tick = statements();
    const std::string first = statements();
    const std::string second = statements();
    const int period = 20 + pick(300);
    return fmt::format(R"(
        .entry main
        .vector IRQ_TIMER, tick
        .vector IRQ_HEAR0, first
        .vector IRQ_HEAR1, second
        .section x
flag:   .word 0
        .section shared
buffer: .zero 64
        .chain chain0, interrupt=0
        fill output=buffer, count=64, value=0
        .endchain
        .chain chain1, interrupt=1
        fill output=buffer, count=32, value=0
        .endchain
        .chain chain2
        fill output=buffer, count=48, value=0
        .endchain
        .function main
        mov x0, #{}
        st x:[TIMER_PERIOD], x0
        mov x0, #1 << IRQ_TIMER | 1 << IRQ_HEAR0 | 1 << IRQ_HEAR1
        st x:[IRQ_ENABLE], x0
        loop #30, @end
{}        ei
        loop #40, @paused
        nop
@paused: di
@end:   halt
        .endfunction
        .function tick
{}reti
        .endfunction
        .function first
{}reti
        .endfunction
        .function second
{}reti
        .endfunction
{})",
                       period, main, tick, first, second, touches_);
  }

 private:
  int pick(int count) { return static_cast<int>(random_() % count); }

  std::string statements() {
    std::string text;
    for (int count = pick(4); count > 0; --count) text += statement();
    return text;
  }

  static std::string store(const char* place, const std::string& value) {
    return fmt::format("mov x0, #{}\nst x:[{}], x0\n", value, place);
  }
  std::string launch() { return store("HEAR_LAUNCH", fmt::format("chain{}", pick(7) / 3)); }

  /// Does `body` if the word has that value.
  std::string guarded(const char* word, int value, const std::string& body) {
    const int label = labels_++;
    return fmt::format("ld a0, x:[{0}]\ncmp a0, #{1}\njne @skip{2}\n{3}@skip{2}:\n", word, value,
                       label, body);
  }

  std::string touch() {
    const int label = labels_++;
    touches_ += fmt::format(".function touch{}\nld x1, x:[buffer]\nret\n.endfunction\n", label);
    return fmt::format("call touch{}\n", label);
  }

  std::string statement() {
    const int kind = pick(24);
    if (kind < 5) return guarded("flag", 0, store("flag", "1") + launch());
    if (kind < 8) return store("flag", std::to_string(pick(4) / 3));
    if (kind < 11) return guarded("flag", pick(2), touch());
    if (kind < 13) return guarded("HEAR_BUSY", pick(4) / 3, touch());
    if (kind == 13) return guarded("HEAR_BUSY", 0, launch());
    if (kind == 14) return "ld a0, x:[flag]\nadd a0, #1\nand a0, a0, #3\nst x:[flag], a0\n";
    if (kind == 15) return launch();
    return kind == 16 ? mischief() : touch();
  }

  std::string mischief() {
    const int kind = pick(4);
    if (kind == 0) return store("IRQ_RAISE", "1 << IRQ_HEAR0");
    if (kind == 1) return store("IRQ_PENDING", "1 << IRQ_HEAR0");
    // Nested handlers use a0 and x0 too, so those are not live across this.
    if (kind == 2) return "ei\n" + touch() + "di\n";
    // A store through a pointer that is not known, and leads to the flag.
    return "ld r0, x:[buffer]\nmov x0, #0\nst x:[r0+flag], x0\n";
  }

  std::mt19937 random_;
  int labels_ = 0;
  std::string touches_;
};

/// Whether a handler of HEAR's is charged for a conflict, when main does this before it sleeps.
bool handler_is_charged(const std::string& start) {
  const Image image = assemble_text(fmt::format(R"(
        .entry main
        .vector IRQ_HEAR0, done
        .chain work, interrupt=0
        fill output=SHARED_BASE, count=1, value=0
        .endchain
        .function done
        ld x1, x:[SHARED_BASE]
        reti
        .endfunction
main:   mov x0, #work
        st x:[HEAR_LAUNCH], x0
{}
        ei
idle:   sleep
        jmp idle)",
                                                start));
  const Bound bound = find_bounds({}, image).at(0);
  return bound.cycles != bound.without_conflicts;
}

TEST_CASE("HEAR's interrupt proves it at rest only if nothing else can have run or raised it",
          "[bound]") {
  CHECK_FALSE(handler_is_charged(""));
  CHECK(handler_is_charged("st x:[HEAR_LAUNCH], x0"));
  CHECK(handler_is_charged("st x:[IRQ_RAISE], x0"));
  CHECK(handler_is_charged("st x:[r0], x0"));
  CHECK(handler_is_charged("jne @over\njmp [r0]\n@over:"));
}

TEST_CASE("no access meets a conflict where HEAR is said to be at rest", "[bound]") {
  constexpr int kPrograms = 150;
  // A letter for each touch that ran: free of conflicts by its bound, seen in one, or both.
  const auto outcomes = run_jobs(kPrograms, default_worker_count(), [](std::size_t seed) {
    const Image image = assemble_text(RandomSchedule(static_cast<int>(seed)).program());
    ChipConfig config;
    config.hear.queue_depth = 8;
    config.hear.costs.vector_operation = 1;
    config.clock_hz = 20'000;  // The run lasts a second, if handlers leave main no time to halt.
    Stopwatch stopwatch(image);
    run_chip(config, image, {.drain_cycles = 5'000, .observers = {&stopwatch}});
    const std::vector<Bound> bounds = find_bounds(config, image);
    std::string letters;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      const Observed& seen = stopwatch.observed()[i];
      if (!bounds[i].name.starts_with("touch") || seen.runs == 0) continue;
      const bool is_free = bounds[i].cycles == bounds[i].without_conflicts;
      const bool met_one = seen.worst > bounds[i].without_conflicts;
      if (is_free || met_one) letters += !met_one ? 'f' : is_free ? 'B' : 's';
    }
    return letters;
  });
  std::string all;
  for (int seed = 0; seed < kPrograms; ++seed) {
    INFO("seed " << seed);
    CHECK(!outcomes[seed].value().contains('B'));
    all += outcomes[seed].bytes;
  }
  CHECK(std::ranges::count(all, 'f') > 30);
  CHECK(std::ranges::count(all, 's') > 30);
}

}  // namespace
}  // namespace earsim::bound
