#include "sim/check/watch/checker.hpp"

#include <deque>
#include <optional>

#include "isa/cfx/machine.hpp"
#include "isa/registers.hpp"
#include "sim/check/watch/clobbers.hpp"
#include "sim/check/watch/data_flow.hpp"
#include "sim/check/watch/devices.hpp"
#include "sim/check/watch/saturations.hpp"
#include "sim/check/watch/sites.hpp"
#include "sim/check/watch/skimmer.hpp"

namespace earsim::check {
namespace {

/// All that needs the running chip.
struct Checks {
  Checks(const ProgramMap& map, Log& log, Chip& chip)
      : chip(chip),
        machine(chip.machine()),
        sites(map, chip),
        saturations(map, log, machine),
        flaws(map, log),
        memory(map, flaws, chip),
        races(ordering, flaws, map, log, chip),
        data(map, log, flaws, memory, ordering, races, chip),
        clobbers(map, log),
        skimmer(map, memory, ordering, races, data, clobbers),
        devices(map, log, flaws, memory, chip) {}

  Chip& chip;
  const cfx::Machine& machine;
  Sites sites;
  Saturations saturations;
  Ordering ordering;
  Flaws flaws;
  ShadowMemory memory;
  Races races;
  DataFlow data;
  Clobbers clobbers;
  Skimmer skimmer;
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
    const bool is_vector = checks_->chip.sequencer().is_at_vector();
    return {Space::kP, is_vector ? lines_enabled_at_ : left_source_at_};
  }

  unsigned interests() const override { return kMarks | kActivity | kTrail; }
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
    const Site& site = arrive(pc, cycle);
    follow(site, checks_->data.foresee(site.instruction.effects));
  }

  bool can_trail(Address pc) const override { return !checks_->sites.needs_registers(pc); }

  void trail(std::span<const Footprint> footprints, Cycles horizon) override {
    settle_saturation(footprints);
    while (!footprints.empty()) {
      // Even a skimmed instruction is the last that ran, as far as the log is concerned.
      const std::size_t skimmed = checks_->skimmer.skim(footprints);
      if (skimmed > 0) arrive(footprints[skimmed - 1].pc, horizon - footprints[skimmed - 1].lead);
      if (skimmed == footprints.size()) return;
      const Footprint& footprint = footprints[skimmed];
      follow(arrive(footprint.pc, horizon - footprint.lead), footprint);
      if ((footprint.saturations | footprint.overflows) != 0) {
        checks_->saturations.report(last_store(), footprint.overflows > 0);
      }
      footprints = footprints.subspan(skimmed + 1);
    }
  }

  void accessed(Space space, Address address, bool write, std::int64_t value) override {
    if (address < kDeviceBase && space != Space::kP) [[likely]] {
      return;
    }
    if (space == Space::kP) {
      if (!write) return;
      checks_->sites.forget(address);
      checks_->skimmer.forget(address);
    } else if (!write) {
      checks_->ordering.device_read(address, value, log_.cycle);
    } else {
      checks_->ordering.device_written(address, value);
      if (address == kIrqBase + kIrqEnable) lines_enabled_at_ = log_.pc;
      if (address - kIocBase < kDeviceWords) checks_->races.ioc_changed();
    }
  }

  void mark(const Mark& mark, Cycles cycle) override {
    move_on_to(cycle);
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
    move_on_to(cycle);
    checks_->devices.step_began(address, step);
  }
  void step_ended(Address address, int saturations, Cycles cycle) override {
    move_on_to(cycle);
    checks_->devices.step_ended(address, saturations);
  }
  void chain_ended(Address, Cycles) override {
    launchers_.pop_front();
    checks_->ordering.chain_ended();
  }

  void fifo(const FifoEvent& event, Cycles cycle) override {
    move_on_to(cycle);
    if (event.kind == FifoEvent::Kind::kOverrun || event.kind == FifoEvent::Kind::kUnderrun) {
      return checks_->devices.fifo_missed(event);
    }
    checks_->races.fifo_changed(event, cycle);
    checks_->devices.fifo_changed(event);
  }

 private:
  const Site& arrive(Address pc, Cycles cycle) {
    const Site* site = checks_->sites.find(pc);
    if (site == nullptr) site = &arrive_first(pc);
    log_.pc = pc;
    log_.cycle = cycle;
    return *site;
  }

  [[gnu::noinline]] const Site& arrive_first(Address pc) {
    if (map_.line({Space::kP, log_.pc}) != nullptr) left_source_at_ = log_.pc;
    const Site& site = checks_->sites.analyse(pc);
    checks_->skimmer.learn(pc, site);
    return site;
  }

  void follow(const Site& site, const Footprint& footprint) {
    if (site.drops_guard_of && !checks_->clobbers.is_only_kept(*site.drops_guard_of)) {
      checks_->saturations.check_high_word(*site.drops_guard_of);
    }
    const Instruction& instruction = site.under(footprint.cc);
    checks_->clobbers.follow(instruction.effects.reads, instruction.effects.writes);
    checks_->data.follow(instruction, footprint);
    if (!site.is_plain) follow_control(instruction.effects, footprint.cc);
  }

  void follow_control(const Effects& effects, Word24 cc) {
    if (effects.decides) checks_->ordering.decided();
    if (effects.condition != cfx::Condition::kAlways && cfx::holds(effects.condition, cc)) {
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

  WordIndex last_store() const {
    const Site* site = checks_->sites.find(log_.pc);
    return site != nullptr ? checks_->data.last_store(site->instruction) : kDataWords;
  }

  void settle_saturation(std::span<const Footprint> since = {}) {
    if (checks_->saturations.has_new()) [[unlikely]] {
      checks_->saturations.report_new(last_store(), since);
    }
  }

  void move_on_to(Cycles cycle) {
    settle_saturation();
    log_.cycle = cycle;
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
  Measurements measurements_;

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
