#include "sim/check/watch/checker.hpp"

#include <fmt/core.h>

#include <deque>
#include <optional>

#include "isa/cfx/machine.hpp"
#include "isa/registers.hpp"
#include "sim/check/watch/clobbers.hpp"
#include "sim/check/watch/data_flow.hpp"
#include "sim/check/watch/devices.hpp"

namespace earsim::check {
namespace {

/// An address of the program, analysed when it first executes.
struct Site {
  bool is_analysed = false;
  bool is_plain = false;     ///< following its data is all that there is to do
  bool drops_guard = false;  ///< it takes an accumulator's high word, and nothing takes the guard
  Instruction instruction;
  /// For a conditional move: what it does when cc is negative, zero and positive.
  std::vector<Instruction> by_sign;
};

/// All that needs the running chip.
struct Checks {
  Checks(const ProgramMap& map, Log& log, Chip& chip)
      : chip(chip),
        machine(chip.machine()),
        flaws(map, log),
        memory(map, flaws, chip),
        races(ordering, flaws, map, log, chip),
        data(map, log, flaws, memory, ordering, races, chip),
        clobbers(map, log),
        devices(map, log, flaws, memory, chip) {}

  Chip& chip;
  const cfx::Machine& machine;
  Ordering ordering;
  Flaws flaws;
  ShadowMemory memory;
  Races races;
  DataFlow data;
  Clobbers clobbers;
  DeviceChecks devices;
};

class ChipChecker final : public Checker {
 public:
  ChipChecker(const ProgramMap& map, const FrameClock* clock, Log& log)
      : map_(map), clock_(clock), log_(log) {}

  Measurements measurements() const override { return measurements_; }

  Code culprit(const Fault& fault) const override {
    const Code code{fault.space, fault.address};
    if (map_.line(code) != nullptr) return code;
    if (fault.space == Space::kX) return {Space::kP, launchers_.front()};
    const cfx::Sequencer& sequencer = checks_->chip.sequencer();
    const bool is_vector = fault.address - kFirstVector < kInterruptCount &&
                           sequencer.calls[sequencer.call_depth].kind == cfx::CallFrame::kInterrupt;
    return {Space::kP, is_vector ? lines_enabled_at_ : left_source_at_};
  }

  unsigned interests() const override { return kMarks | kActivity | kFetches; }
  void start(Chip& chip) override {
    checks_.emplace(map_, log_, chip);
    measurements_.taken.resize(kMaxProgramWords);
  }

  void finish() override {
    settle_saturation();
    // A run that was cut short may have been between a save and its restore.
    const Chip& chip = checks_->chip;
    const bool at_rest =
        chip.halted() || chip.sequencer().asleep || chip.sequencer().call_depth == 0;
    if (at_rest) checks_->data.finish();
    for (const CfxCounts& counts : checks_->chip.counts_by_address()) {
      measurements_.executions.push_back(counts.instructions);
    }
    measurements_.taken.resize(measurements_.executions.size());
    measurements_.steps = checks_->devices.step_counts();
    measurements_.steps.resize(checks_->chip.shared_ram().size());
    measurements_.widest_values = checks_->memory.widest_values();
  }

  void instruction(Address pc, Cycles cycle) override {
    settle_saturation();
    if (pc >= sites_.size() || !sites_[pc].is_plain) [[unlikely]] {
      return follow_with_care(pc, cycle);
    }
    follow(sites_[pc].instruction, pc, cycle);
  }

  void accessed(Space space, Address address, bool write, std::int64_t value) override {
    if (address < kDeviceBase && space != Space::kP) [[likely]] {
      return;
    }
    if (space == Space::kP) {
      if (write && address < sites_.size())
        sites_[address].is_analysed = sites_[address].is_plain = false;
    } else if (!write) {
      checks_->ordering.device_read(address, value, log_.cycle);
    } else {
      checks_->ordering.device_written(address, value);
      if (address == kIrqBase + kIrqEnable) lines_enabled_at_ = log_.pc;
      if (address - kIocBase < kDeviceWords) checks_->races.ioc_changed();
    }
  }

  void mark(const Mark& mark, Cycles cycle) override {
    settle_saturation();
    log_.cycle = cycle;
    if (mark.kind == Mark::Kind::kFrameDone) return frame_done(mark, cycle);
    // What a mark samples is a result, and so is used.
    const WordIndex first = word_index(mark.data_space, mark.data_address);
    if (first + mark.words > kDataWords) return;
    checks_->memory.use(first, mark.words, {Space::kP, mark.address});
  }

  void raised(int line, Cycles cycle) override {
    checks_->ordering.raised(line, cycle);
    if (line == kIrqEndOfInput) checks_->races.ioc_changed();
  }
  void woke(Cycles cycle) override {
    checks_->ordering.woke();
    rested_until_ = cycle;
  }
  void interrupted(int line, Cycles cycle) override {
    // A handler that follows another at once still comes before the sleeper's next instruction.
    const bool follows_handler = returned_to_sleeper_ && log_.pc == last_return_;
    to_sleeper_.push_back(rested_until_ == cycle || follows_handler);
    checks_->ordering.interrupted(line);
    checks_->data.interrupted();
    checks_->clobbers.interrupted(checks_->machine.registers);
  }

  void launched(Address chain, Cycles) override {
    launchers_.push_back(log_.pc);
    checks_->races.launched(chain);
  }
  void step_began(Address address, const hear::Step& step, std::span<const Extent>,
                  Cycles cycle) override {
    log_.cycle = cycle;
    checks_->devices.step_began(address, step);
  }
  void step_ended(Address address, int saturations, Cycles cycle) override {
    log_.cycle = cycle;
    checks_->devices.step_ended(address, saturations);
  }
  void chain_ended(Address, Cycles) override {
    launchers_.pop_front();
    checks_->ordering.chain_ended();
  }

  void fifo(const FifoEvent& event, Cycles cycle) override {
    log_.cycle = cycle;
    if (event.kind == FifoEvent::Kind::kOverrun || event.kind == FifoEvent::Kind::kUnderrun) {
      return checks_->devices.fifo_missed(event);
    }
    checks_->races.fifo_changed(event, cycle);
    checks_->devices.fifo_changed(event);
  }

 private:
  [[gnu::always_inline]] void follow(const Instruction& instruction, Address pc, Cycles cycle) {
    log_.pc = pc;
    log_.cycle = cycle;
    checks_->clobbers.follow(instruction.effects.reads, instruction.effects.writes);
    checks_->data.follow(instruction);
  }

  [[gnu::noinline]] void follow_with_care(Address pc, Cycles cycle) {
    if (pc >= sites_.size()) sites_.resize(pc + 1);
    const Site& site = sites_[pc];
    if (!site.is_analysed) analyse(pc);
    const Instruction& instruction =
        site.by_sign.empty() ? site.instruction : site.by_sign[cfx::Machine::compare(cc(), 0) + 1];
    const std::optional<int>& accumulator = instruction.effects.unguarded;
    const bool wraps = site.drops_guard && accumulator && overflows_word(*accumulator);
    follow(instruction, pc, cycle);
    if (wraps) report_wrap(*accumulator);
    follow_control(instruction.effects);
  }

  void analyse(Address pc) {
    if (map_.line({Space::kP, log_.pc}) != nullptr) left_source_at_ = log_.pc;
    const LabelUse* use = map_.label_use(pc);
    const auto under = [&](int cc) {
      return Instruction{effects_of(word_at(pc), pc,
                                    use != nullptr ? std::optional(use->value) : std::nullopt, cc),
                         use != nullptr ? map_.target(*use) : kNoBuffer};
    };
    Site& site = sites_[pc] = {.is_analysed = true, .instruction = under(0)};
    const Effects& effects = site.instruction.effects;
    site.is_plain = !effects.decides && effects.flow != cfx::Flow::kReturnFromInterrupt;
    site.drops_guard = effects.unguarded && !map_.may_saturate({Space::kP, pc}) &&
                       !takes_guard_near(pc, *effects.unguarded);
    site.is_plain &= !site.drops_guard;
    if (effects.moves_by_cc) site.by_sign = {under(-1), under(0), under(1)};
  }

  /// Then the accumulator is being moved whole, part by part.
  bool takes_guard_near(Address pc, int accumulator) const {
    constexpr Address kNear = 12;  // enough for the parts of all four, in any order
    for (Address address = pc - std::min(pc, kNear); address <= pc + kNear; ++address) {
      for (const Move& move : effects_of(word_at(address), address, std::nullopt, 0).moves) {
        if (move.sources == cell_bit(cfx::kA0Guard + accumulator % 4)) return true;
      }
    }
    return false;
  }

  bool overflows_word(int accumulator) const {
    return !fits_word(checks_->machine.registers.held[accumulator] >> cfx::kHighShift) &&
           !checks_->clobbers.is_only_kept(accumulator);
  }

  void report_wrap(int accumulator) {
    log_.add(Kind::kSaturation, {Space::kP, log_.pc}, -accumulator, [&](Finding& finding) {
      finding.symbol = cfx::register_name(accumulator);
      finding.message = fmt::format(
          "a value wraps around, as {0}.h leaves the guard bits behind; "
          "move {0} itself, or mark the line .saturates",
          finding.symbol);
    });
  }

  cfx::InstructionWord word_at(Address address) const {
    return static_cast<cfx::InstructionWord>(checks_->chip.peek(Space::kP, address).value_or(0));
  }

  std::int64_t cc() const { return checks_->machine.registers.held[cfx::kCc]; }

  void follow_control(const Effects& effects) {
    if (effects.decides) checks_->ordering.decided();
    if (effects.condition != cfx::Condition::kAlways && cfx::holds(effects.condition, cc())) {
      ++measurements_.taken[log_.pc];
    }
    if (effects.flow != cfx::Flow::kReturnFromInterrupt || to_sleeper_.empty()) return;
    returned_to_sleeper_ = to_sleeper_.back();
    to_sleeper_.pop_back();
    last_return_ = log_.pc;
    checks_->ordering.returned(returned_to_sleeper_);
    checks_->data.returned();
    checks_->clobbers.returning(checks_->machine.registers);
  }

  /// The chip only counts saturations, so each shows when its instruction is over.
  void settle_saturation() {
    const cfx::Machine& machine = checks_->machine;
    if (machine.saturations + machine.overflows != saturations_ + overflows_) [[unlikely]] {
      report_saturation();
    }
  }

  [[gnu::noinline]] void report_saturation() {
    const bool wrapped = checks_->machine.overflows != overflows_;
    saturations_ = checks_->machine.saturations;
    overflows_ = checks_->machine.overflows;
    const Code code{Space::kP, log_.pc};
    if (map_.may_saturate(code)) return;
    log_.add(Kind::kSaturation, code, wrapped ? 1 : 0, [&](Finding& finding) {
      const WordIndex word = checks_->data.last_store(sites_[log_.pc].instruction);
      const bool stores = !wrapped && word != kDataWords;
      if (stores) finding.symbol = map_.name(map_.owner(word), word);
      finding.message = fmt::format(
          "{}{}; scale down, or mark the line .saturates",
          wrapped ? "an accumulator wraps around" : "a value saturates on leaving its accumulator",
          stores ? " for " + map_.element(map_.owner(word), word) : "");
    });
  }

  void frame_done(const Mark& mark, Cycles cycle) {
    if (clock_ != nullptr) {
      const Cycles start = checks_->chip.audio_start().value_or(cycle);
      const Cycles deadline = start + clock_->deadline(log_.frame);
      const bool late = cycle > deadline;
      if (late || cycle < start + clock_->arrival(log_.frame)) {
        log_.add(Kind::kDeadline, {Space::kP, mark.address}, late ? 1 : 0, [&](Finding& finding) {
          finding.place = mark.place;
          finding.message =
              late ? late_frame_text(log_.frame, cycle - deadline) : early_frame_text(log_.frame);
        });
      }
    }
    ++log_.frame;
  }

  const ProgramMap& map_;
  const FrameClock* clock_;
  Log& log_;
  std::optional<Checks> checks_;
  std::vector<Site> sites_;
  Measurements measurements_;
  std::uint64_t saturations_ = 0;  ///< of the CFX, as far as they have been looked at
  std::uint64_t overflows_ = 0;

  // Instructions that may have sent a core to where there is no source.
  Address left_source_at_ = 0;
  Address lines_enabled_at_ = 0;
  std::deque<Address> launchers_;  ///< of the unfinished chains

  std::optional<Cycles> rested_until_;
  std::vector<bool> to_sleeper_;  ///< for each handler in progress: it ended a sleep
  bool returned_to_sleeper_ = false;
  Address last_return_ = 0;
};

}  // namespace

std::unique_ptr<Checker> make_checker(const ProgramMap& map, const FrameClock* clock, Log& log) {
  return std::make_unique<ChipChecker>(map, clock, log);
}

}  // namespace earsim::check
