// The interpreter, and the choice between it and translated code.
#include "models/cfx/core.hpp"

#include <fmt/core.h>

namespace earsim {

#ifdef EARSIM_HAS_JIT
bool jit_available() { return true; }
#else
bool jit_available() { return false; }
std::unique_ptr<cfx::Translation> cfx::translate(const TranslationTarget&) { return nullptr; }
#endif

}  // namespace earsim

namespace earsim::cfx {
namespace {

/// Translating an instruction takes about as long as interpreting this many. After a write to the
/// program the core interprets for that long, so that copying in an overlay translates it once.
constexpr Cycles kTranslationCost = 256;

}  // namespace

Core::Core(const ChipConfig& config, const Image& image, const Surroundings& surroundings,
           Engine engine, const Jitter& jitter)
    : config_(config),
      surroundings_(surroundings),
      program_(config, image),
      row_cycles_(program_.row_count()),
      interrupt_jitter_(jitter.seed, jitter.interrupt_cycles),
      watched_(!surroundings.observers.followers.empty()),
      translates_(engine == Engine::kJit && jit_available() &&
                  surroundings.observers.instructions.empty()) {
  if (translates_ && watched_) trail_ = std::make_unique<Trail>();
  Machine& machine = state_->machine;
  machine.port = this;
  if (surroundings.observers.instructions.empty())
    machine.direct_words = {config.memory.words.x, config.memory.words.y, 0};
  for (const Segment& segment : image.segments) {
    if (segment.space == Space::kP) continue;
    Address address = segment.address;
    for (const std::uint32_t word : segment.words) poke(segment.space, address++, word);
  }
  arm_marks(image);
  plain_extent_ = watched_ ? 0 : program_.extent();
}

void Core::arm_marks(const Image& image) {
  using enum Mark::Kind;
  for (const Mark& mark : image.marks) {
    const bool sampled = mark.kind == kProbe || mark.kind == kDecision || mark.kind == kFrameDone;
    if (!sampled || mark.space != Space::kP || mark.address >= program_.extent()) continue;
    for (Observer* observer : surroundings_.observers.marks) {
      if (!observer->wants(mark)) continue;
      marks_.emplace(mark.address, std::pair(&mark, observer));
      program_[mark.address].marked = true;
      program_[mark.address].plain = false;
    }
  }
}

void Core::run(Cycles limit) {
  limit_ = stopped_ ? 0 : limit;
  const Sequencer& sequencer = state_->sequencer;
  while (cycle_ < limit_) {
    if (sequencer.asleep || surroundings_.lines.active() != 0) [[unlikely]] {
      if (idle()) return;
      if (attend()) continue;
    }
    // Translated code changes nothing that the tests above look at.
    if (!translates_) {
      interpret();
      continue;
    }
    run_translated();
    if (cycle_ < limit_) step();
  }
}

/// step(), over and over. Following the sites by pointer keeps the fetch off the host's critical
/// path.
void Core::interpret() {
  CoreState& state = *state_;
  Site* const sites = &program_[0];  // a write to the program pauses
  for (pause_ = limit_; cycle_ < pause_;) {
    Address pc = state.sequencer.pc;
    if (pc >= plain_extent_ || !sites[pc].plain) {
      step_with_care();
      continue;
    }
    Site* site = sites + pc;
    while (execute(state, *site, ++pc) && cycle_ < pause_ && (++site)->plain) {
    }
  }
}

/// Wakes the core, and enters an interrupt if it may. True if it did that.
bool Core::attend() {
  Sequencer& sequencer = state_->sequencer;
  if (sequencer.asleep) {
    sequencer.asleep = false;
    SleepMeter& sleep = surroundings_.sleep;
    sleep = {.finished = sleep.finished + cycle_ - sleep.since};
    for (Observer* observer : surroundings_.observers.activity) observer->woke(cycle_);
  }
  if (!sequencer.interrupts_enabled) return false;
  enter_interrupt();
  return true;
}

void Core::sleep_until(Cycles cycle) {
  if (state_->sequencer.asleep) cycle_ = std::max(cycle_, cycle);
}

void Core::stop() {
  stopped_ = true;
  limit_ = pause_ = 0;
}

void Core::make_translation() {
  const Observers& observers = surroundings_.observers;
  const auto may_translate = [&](Address address, Flow flow) {
    if (changes_routine(flow) && !observers.calls.empty()) return false;
    return std::ranges::all_of(observers.followers,
                               [&](const Observer* each) { return each->can_trail(address); });
  };
  translation_ = translate({config_, *state_, program_, surroundings_.shared, surroundings_.banks,
                            surroundings_.lines, row_cycles_, trail_.get(), may_translate});
}

[[gnu::always_inline]] inline Cycles Core::spend_translated(Cycles budget) {
  const Cycles used = translation_->run(budget);
  cycle_ += used;
  translated_cycles_ += used;
  if (sequencer().pc == loop_end(sequencer().loop.range)) close_loops();
  return used;
}

[[gnu::always_inline]] inline void Core::run_translated() {
  if (translation_ == nullptr) [[unlikely]] {
    if (surroundings_.sleep.busy_before(cycle_) < translate_at_) return;
    make_translation();
  }
  if (trail_ != nullptr) return run_trailed();
  spend_translated(limit_ - cycle_);
}

void Core::run_trailed() {
  for (bool goes_on = true; goes_on && cycle_ < limit_;) {
    const Cycles horizon = std::min(limit_, cycle_ + Trail::kCapacity);
    if (spend_translated(horizon - cycle_) == 0) return;
    goes_on = horizon < limit_;
    for (Observer* observer : surroundings_.observers.followers) {
      observer->trail({trail_->footprints.data(), trail_->end}, horizon);
    }
  }
}

[[gnu::always_inline]] inline void Core::step() {
  const Address pc = state_->sequencer.pc;
  if (pc < plain_extent_ && program_[pc].plain) [[likely]] {
    execute(*state_, program_[pc], pc + 1);
  } else {
    step_with_care();
  }
}

void Core::step_with_care() {
  const Address pc = state_->sequencer.pc;
  if (pc < program_.extent() && program_[pc].marked) {
    for (auto [mark, end] = marks_.equal_range(pc); mark != end; ++mark) {
      mark->second.second->mark(*mark->second.first, cycle_);
    }
  }
  for (Observer* observer : surroundings_.observers.followers) observer->instruction(pc, cycle_);
  if (stopped_) return;

  if (pc >= program_.extent() || program_[pc].action_count == 0) {
    instruction_start_ = cycle_;
    const InstructionWord word = program_.read(pc);
    return raise_fault(Fault::Kind::kIllegal,
                       word == 0 ? fmt::format("there is no instruction at P:0x{:04X}", pc)
                                 : fmt::format("0x{:08X} is no instruction", word));
  }
  const std::uint64_t taken_before = program_[pc].counts.taken;
  execute(*state_, program_[pc], pc + 1);
  if (fault_) return;
  for (Observer* observer : surroundings_.observers.instructions) {
    observer->retired(pc, program_[pc].counts.taken > taken_before, cycle_);
  }
}

/// True if control simply went on to `next`, the following address.
[[gnu::always_inline]] inline bool Core::execute(CoreState& state, Site& site, Address next) {
  Machine& machine = state.machine;
  Sequencer& sequencer = state.sequencer;
  instruction_start_ = cycle_;
  ++site.counts.executions;
  spend(site, site.cycles);
  // Separate calls are predicted better than one in a loop.
  const auto act = [&](int i) { site.actions[i].execute(machine, site.actions[i].operands); };
  act(0);
  if (site.action_count > 1) {
    act(1);
    if (site.action_count > 2) act(2);
    if (site.action_count > 3) act(3);
  }

  if (machine.request.flow != Flow::kNext) [[unlikely]] {
    follow(site);
    return false;
  }
  sequencer.pc = next;
  if (next != loop_end(sequencer.loop.range)) return true;
  close_loops();
  return false;
}

void Core::spend(Site& site, Cycles cycles) {
  cycle_ += cycles;
  row_cycles_[site.row] += cycles;
}

void Core::raise_fault(Fault::Kind kind, std::string cause) {
  if (!fault_) fault_ = {kind, std::move(cause), Space::kP, sequencer().pc, instruction_start_};
  stop();
}

void Core::write_program(const ProgramWrite& write) {
  if (write.word == program_.read(write.address)) return;
  if (translation_ != nullptr) translation_->collect_counts();
  translation_.reset();
  pause_ = 0;
  program_.write(write.address, write.word);
  plain_extent_ = watched_ ? 0 : program_.extent();
  translate_at_ = surroundings_.sleep.busy_before(cycle_) + kTranslationCost * program_.extent();
}

std::vector<CfxCounts> Core::counts_by_address() {
  if (translation_ != nullptr) translation_->collect_counts();
  std::vector<CfxCounts> counts(program_.extent());
  for (Address address = 0; address < counts.size(); ++address) {
    counts[address] = program_.counts(address);
  }
  return counts;
}

void Core::count(Counters& counters) {
  counters.cfx.assign(program_.row_count(), {});
  Address address = 0;
  for (const CfxCounts& counts : counts_by_address()) {
    counters.cfx[program_[address++].row] += counts;
  }
  counters.system.interrupts = interrupts_;
  counters.system.saturations = state_->machine.saturations;
  counters.system.overflows = state_->machine.overflows;
}

}  // namespace earsim::cfx
