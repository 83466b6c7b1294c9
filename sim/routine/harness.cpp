#include "sim/routine/harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "isa/text/text_file.hpp"
#include "models/chip.hpp"
#include "sim/host/workers.hpp"
#include "sim/run/deadline.hpp"

namespace earsim::routine {
namespace {

/// A routine that has no limit of its own is taken to hang after this many cycles.
constexpr Cycles kHangCycles = 10'000'000;
constexpr std::size_t kMostFailuresShown = 8;

/// Puts the test's calls, and a halt, behind the program. Returns the address of the first.
Address add_calls(const RoutineTest& test, Image& image, ChipConfig& config) {
  Address end = kFirstVector + kInterruptCount;
  for (const Segment& segment : image.segments) {
    if (segment.space != Space::kP) continue;
    end = std::max(end, segment.address + static_cast<Address>(segment.words.size()));
  }
  // The gap keeps a routine that runs off the program's end a fault.
  const Address start = end + 1;
  std::string source = fmt::format(".org {}\n", start);
  for (const Address routine : test.calls) source += fmt::format("call {}\n", routine);
  image.segments.push_back(assemble_text(source + "halt").segments.at(0));
  Address& capacity = config.memory.words.program;
  capacity = std::max(capacity, start + static_cast<Address>(test.calls.size()) + 1);
  return start;
}

std::string value_text(const Cell& cell, double word) {
  if (!cell.fraction_bits) return fmt::format("{:.10g}", word);
  return fmt::format("{:.8g}", std::ldexp(word, -*cell.fraction_bits));
}

class Harness : public Observer {
 public:
  Harness(const RoutineTest& test, const Image& image, Address first_call)
      : test_(test),
        image_(image),
        first_call_(first_call),
        last_call_(first_call + static_cast<Address>(test.calls.size()) - 1) {}

  unsigned interests() const override { return kInstructions; }

  /// The chip can only start at 0, so a jump stands there for one instruction.
  void start(Chip& chip) override {
    chip_ = &chip;
    reset_word_ = chip.peek(Space::kP, 0).value_or(0);
    chip.poke(Space::kP, 0, assemble_text(fmt::format("jmp {}", first_call_)).segments[0].words[0]);
  }

  void instruction(Address address, Cycles cycle) override {
    if (address == first_call_) chip_->poke(Space::kP, 0, reset_word_);
    if (address == last_call_) give();
    if (address == last_call_ + 1) returned_ = true;
    result.cycles = cycle - called_at_;
    if (result.cycles > kHangCycles + test_.max_cycles.value_or(0)) chip_->stop();
  }

  void retired(Address address, bool /*taken*/, Cycles cycle) override {
    if (address == last_call_) called_at_ = cycle;
  }

  void finish() override {
    if (const std::optional<Fault>& fault = chip_->fault()) {
      return fail(source_place(image_, fault->space, fault->address), fault->cause);
    }
    if (!returned_) {
      return fail(
          source_place(image_, Space::kP, chip_->sequencer().pc),
          fmt::format("the routine has not returned, and is here after {} cycles", result.cycles));
    }
    for (const Cell& cell : test_.expected) compare(cell);
    if (const std::size_t count = result.failures.size(); count > kMostFailuresShown + 1) {
      result.failures.resize(kMostFailuresShown);
      fail(test_.place, fmt::format("{} more values differ", count - kMostFailuresShown));
    }
    if (result.cycles > test_.max_cycles.value_or(result.cycles)) {
      fail(test_.place, fmt::format("it took {} cycles, and max_cycles is {}", result.cycles,
                                    test_.max_cycles.value_or(0)));
    }
  }

  TestResult result;

 private:
  void give() {
    for (const Cell& cell : test_.given) {
      if (cell.register_index) {
        chip_->registers().set(*cell.register_index, cell.value);
      } else {
        chip_->poke(cell.space, cell.address, cell.value);
      }
    }
  }

  void compare(const Cell& cell) {
    const std::int64_t found = cell.register_index
                                   ? chip_->registers().get(*cell.register_index)
                                   : chip_->peek(cell.space, cell.address).value_or(0);
    // An accumulator is compared as a store would round it, but with its guard bits.
    const bool wide = cell.register_index && cfx::is_accumulator(*cell.register_index);
    const auto actual = static_cast<double>(wide ? round_shift(found, kWordBits) : found);
    const auto wanted = static_cast<double>(wide ? round_shift(cell.value, kWordBits) : cell.value);
    if (std::abs(actual - wanted) <= test_.tolerance) return;
    fail(cell.place,
         fmt::format("{} is {}, not {} ({:+} in the last place)", cell.name,
                     value_text(cell, actual), value_text(cell, wanted), actual - wanted));
  }

  void fail(const Place& place, const std::string& cause) {
    result.failures.push_back(place.text() + ": " + cause);
  }

  const RoutineTest& test_;
  const Image& image_;
  Address first_call_;
  Address last_call_;
  Chip* chip_ = nullptr;
  std::int64_t reset_word_ = 0;
  Cycles called_at_ = 0;
  bool returned_ = false;
};

}  // namespace

std::vector<TestResult> run_tests(const TestFile& file, int workers) {
  const auto outcomes = run_jobs(file.tests.size(), workers, [&](std::size_t index) {
    const RoutineTest& test = file.tests[index];
    Image image = file.image;
    ChipConfig config = file.config;
    Harness harness(test, image, add_calls(test, image, config));
    const Cycles patience = 2 * kHangCycles + test.max_cycles.value_or(0);
    run_chip(config, image, {.drain_cycles = patience, .observers = {&harness}});
    std::string lines = std::to_string(harness.result.cycles);
    for (const std::string& failure : harness.result.failures) lines += '\n' + failure;
    return lines;
  });
  std::vector<TestResult> results;
  for (const JobOutcome& outcome : outcomes) {
    const std::vector<std::string_view> lines = split_lines(outcome.value());
    results.push_back({std::stoull(std::string(lines[0])), {lines.begin() + 1, lines.end()}});
  }
  return results;
}

}  // namespace earsim::routine
