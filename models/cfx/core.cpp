// The interpreter.
#include "models/cfx/core.hpp"

#include <fmt/core.h>

#include "isa/registers.hpp"

namespace earsim::cfx {

Core::Core(const ChipConfig& config, const Image& image, const Surroundings& surroundings,
           Engine engine, const Jitter& jitter)
    : config_(config),
      surroundings_(surroundings),
      program_(config, image),
      row_cycles_(program_.row_count()),
      interrupt_jitter_(jitter.seed, jitter.interrupt_cycles),
      engine_(jit_available() ? engine : Engine::kInterpreter) {
  const Observers& observers = surroundings.observers;
  if (observers.instructions.empty() && !observers.followers.empty())
    trail_ = std::make_unique<Trail>();
  state_->machine.port = this;
  for (const Segment& segment : image.segments) {
    if (segment.space == Space::kP) continue;
    Address address = segment.address;
    for (const std::uint32_t word : segment.words) poke(segment.space, address++, word);
  }
  arm_marks(image);
  watch_instructions(true);
}

void Core::watch_instructions(bool watching) {
  const Observers& observers = surroundings_.observers;
  const bool wants_trail = observers.followers.size() > observers.instructions.size();
  watched_ = wants_trail || (watching && !observers.instructions.empty());
  const bool sees_all = watched_ && trail_ == nullptr;
  const MemoryWords& words = config_.memory.words;
  state_->machine.direct_words = {sees_all ? 0 : words.x, sees_all ? 0 : words.y, 0};
  translates_ = engine_ == Engine::kJit && !sees_all;
  plain_extent_ = watched_ ? 0 : program_.extent();
  pause_ = 0;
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
    translates_ ? run_translated() : interpret();
  }
}

/// step(), over and over. Following the sites by pointer, also around a loop, keeps the fetch off
/// the host's critical path.
void Core::interpret() {
  CoreState& state = *state_;
  Site* const sites = &program_[0];  // a write to the program pauses
  for (pause_ = limit_; cycle_ < pause_;) {
    Address pc = state.sequencer.pc;
    if (pc >= plain_extent_ || !sites[pc].plain) {
      step_with_care();
      continue;
    }
    Loop& loop = state.sequencer.loop;
    for (Site* site = sites + pc; execute(state.machine, *site);) {
      ++pc;
      ++site;
      if (pc == loop_end(loop.range)) {
        if (loop.passes == 1) {  // further loops may end here
          go_on(pc);
          break;
        }
        --loop.passes;
        pc = loop_start(loop.range);
        site = sites + pc;
      }
      state.sequencer.pc = pc;
      if (cycle_ >= pause_ || !site->plain) break;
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

[[gnu::always_inline]] inline void Core::step() {
  const Address pc = state_->sequencer.pc;
  if (pc < plain_extent_ && program_[pc].plain) [[likely]] {
    if (execute(state_->machine, program_[pc])) go_on(pc + 1);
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
  const bool watched = watched_;
  if (watched) {
    for (Observer* observer : surroundings_.observers.followers) observer->instruction(pc, cycle_);
  }
  if (stopped_) return;

  if (pc >= program_.extent() || program_[pc].action_count == 0) return raise_illegal();
  const std::uint64_t taken_before = program_[pc].counts.taken;
  if (execute(state_->machine, program_[pc])) go_on(pc + 1);
  if (fault_ || !watched) return;
  for (Observer* observer : surroundings_.observers.instructions) {
    observer->retired(pc, program_[pc].counts.taken > taken_before, cycle_);
  }
}

/// True if the instruction asked for no flow, which leaves it to the caller to go on.
[[gnu::always_inline]] inline bool Core::execute(Machine& machine, Site& site) {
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

  if (machine.request.flow == Flow::kNext) [[likely]] {
    return true;
  }
  follow(site);
  return false;
}

[[gnu::always_inline]] inline void Core::go_on(Address next) {
  Sequencer& sequencer = state_->sequencer;
  sequencer.pc = next;
  if (next == loop_end(sequencer.loop.range)) close_loops();
}

void Core::spend(Site& site, Cycles cycles) {
  cycle_ += cycles;
  row_cycles_[site.row] += cycles;
}

void Core::raise_fault(Fault::Kind kind, std::string cause) {
  if (!fault_) fault_ = {kind, std::move(cause), Space::kP, sequencer().pc, instruction_start_};
  stop();
}

void Core::raise_illegal() {
  instruction_start_ = cycle_;
  const Address pc = sequencer().pc;
  const InstructionWord word = program_.read(pc);
  if (word != 0)
    return raise_fault(Fault::Kind::kIllegal, fmt::format("0x{:08X} is no instruction", word));
  std::string cause = fmt::format("there is no instruction at P:0x{:04X}", pc);
  if (sequencer().is_at_vector()) {
    cause += fmt::format(": {} is enabled, but has no .vector",
                         interrupt_constant(static_cast<int>(pc - kFirstVector)));
  }
  raise_fault(Fault::Kind::kIllegal, cause);
}

void Core::write_program(const ProgramWrite& write) {
  if (write.word == program_.read(write.address)) return;
  drop_translation();
  pause_ = 0;
  program_.write(write.address, write.word);
  plain_extent_ = watched_ ? 0 : program_.extent();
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
