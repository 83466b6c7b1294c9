// The part of ChipRun that needs neither Catch2 nor a worker; the fuzzer uses it too.
#include "chip_run.hpp"

#include <fmt/format.h>

#include <bit>

#include "isa/assembler/assembler.hpp"

namespace earsim::test {
namespace {

template <typename Counts>
std::string counts_text(const Counts& counts) {
  const auto all = std::bit_cast<std::array<std::uint64_t, sizeof counts / 8>>(counts);
  return fmt::format("{}\n", fmt::join(all, " "));
}

class Logger : public Observer, public AudioPort {
 public:
  explicit Logger(const ChipRun& run) : run_(run), input_(run.input) {}

  std::string text;

 private:
  std::size_t capture(std::span<Word24> words) override {
    const std::size_t count = std::min(words.size(), input_.size());
    std::copy_n(input_.begin(), count, words.begin());
    input_ = input_.subspan(count);
    return count / run_.setup.channels;
  }
  void play(std::span<const Word24> words) override { output_.append_range(words); }

  unsigned interests() const override { return kMarks | kActivity | kMisses | run_.watches; }
  void start(Chip& chip) override { chip_ = &chip; }
  void note(Cycles cycle, const std::string& what) { text += fmt::format("{} {}\n", cycle, what); }

  void mark(const Mark& mark, Cycles cycle) override {
    std::string line = "probe " + mark.name;
    for (Address i = 0; i < mark.words; ++i) {
      line += fmt::format(" {}", chip_->peek(mark.data_space, mark.data_address + i).value());
    }
    note(cycle, line);
  }
  void miss(const FifoEvent& event, Cycles cycle) override {
    const bool overrun = event.kind == FifoEvent::Kind::kOverrun;
    note(cycle, fmt::format("{} of {}", overrun ? "overrun" : "underrun", event.words));
  }
  void raised(int line, Cycles cycle) override { note(cycle, fmt::format("raised {}", line)); }
  void interrupted(int line, Cycles cycle) override {
    note(cycle, fmt::format("entered {} from {}", line, chip_->sequencer().pc));
    text += registers_text();
  }
  void step_began(Address, const hear::Step& step, std::span<const Extent>, Cycles cycle) override {
    note(cycle, fmt::format("began {}", step.function->name));
  }
  void step_ended(Address, int, Cycles cycle) override { note(cycle, "ended"); }

  // Both give the same lines, but only for kTrail.
  void instruction(Address pc, Cycles cycle) override {
    if ((run_.watches & kTrail) != 0) note(cycle, fmt::format("ran {}", pc));
  }
  void trail(std::span<const Footprint> footprints, Cycles horizon) override {
    for (const Footprint& footprint : footprints)
      instruction(footprint.pc, horizon - footprint.lead);
  }

  std::string registers_text() const {
    std::string line = "registers";
    for (int index = 0; index < cfx::kLatch; ++index) {
      line += fmt::format(" {}={}", cfx::register_name(index), chip_->registers().get(index));
    }
    return line + " \n";
  }

  std::uint64_t memory_hash() const {
    std::uint64_t hash = 0;
    const auto add = [&](Space space, Address first, Address words) {
      for (Address i = 0; i < words; ++i) hash = hash * 1000003 + *chip_->peek(space, first + i);
    };
    const MemoryWords& words = run_.config.memory.words;
    add(Space::kX, 0, words.x);
    add(Space::kY, 0, words.y);
    add(Space::kX, kSharedBase, words.shared);
    return hash;
  }

  void finish() override {
    const Counters counters = chip_->counters();
    const CfxCounts cfx = counters.cfx_total();
    if (const auto& fault = chip_->fault()) {
      note(fault->cycle, fmt::format("fault at {}: {}", fault->address, fault->cause));
    }
    note(counters.system.cycles, chip_->halted() ? "halted" : "finished");
    text += registers_text();
    text += fmt::format("output {} \n", fmt::join(output_, " "));
    text +=
        fmt::format("stalls branch={} interrupt={} wait={} conflict={} multiplier={} hear={} \n",
                    cfx.branch_stalls, cfx.interrupt_stalls, cfx.wait_stalls, cfx.conflict_stalls,
                    cfx.multiplier_stalls, counters.hear_total().stalls);
    text += fmt::format("overlap {} \nmemory {}\n", counters.system.overlap_cycles, memory_hash());
    for (std::size_t row = 0; row < counters.cfx.size(); ++row) {
      if (counters.cfx[row].cycles != chip_->cfx_cycles()[row]) text += "rows disagree\n";
    }
    for (const CfxCounts& counts : chip_->counts_by_address()) text += counts_text(counts);
    for (const HearCounts& counts : counters.hear) text += counts_text(counts);
    text += counts_text(counters.system);
  }

  const ChipRun& run_;
  std::span<const Word24> input_;
  std::vector<Word24> output_;
  Chip* chip_ = nullptr;
};

}  // namespace

ChipConfig ChipRun::default_config() {
  ChipConfig config;
  config.hear.costs = {.window_setup = 10, .window_element = 1, .fft_butterfly = 2};
  return config;
}

ChipConfig random_chip(RandomCode& random) {
  const auto between = [&](int least, int most) {
    return static_cast<int>(random.between(least, most));
  };
  ChipConfig config = ChipRun::default_config();
  config.cfx = {between(1, 2), between(0, 3), between(0, 4), 16, 16};
  config.memory.program_wait = between(0, 3) / 3;
  config.memory.data_wait = between(0, 1);
  config.memory.shared_wait = between(0, 2);
  config.memory.conflict_cycles = between(1, 3);
  config.memory.arbitration = Arbitration(between(0, 3) / 3);
  config.hear.clock_hz = 1'000'000 * static_cast<std::uint64_t>(between(0, 2));
  return config;
}

Image ChipRun::image() const {
  return assemble_text(
      ".macro set register, value\n mov x0, #value\n st x:[register], x0\n.endmacro\n" + source);
}

std::string ChipRun::log_in_this_process(const Image& image, Engine engine) const {
  Logger logger(*this);
  RunSetup full = setup;
  full.engine = engine;
  full.audio = &logger;
  full.observers = {&logger};
  run_chip(config, image, full);
  return '\n' + logger.text;
}

}  // namespace earsim::test
