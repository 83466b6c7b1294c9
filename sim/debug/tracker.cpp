#include "sim/debug/tracker.hpp"

#include <algorithm>
#include <utility>

namespace earsim::debug {

Tracker::Tracker(Mailbox& mailbox, std::function<void()> wait)
    : mailbox_(mailbox), now_(mailbox.snapshot), wait_(std::move(wait)) {}

void Tracker::start(Chip& chip) {
  chip_ = &chip;
  for (auto& space : now_.memory) space.fill(kNoWord);
  take_orders();
}

void Tracker::take_orders() {
  stops_.clear();
  watches_.clear();
  has_stop_.assign(kAddressLimit, 0);
  for (const Trigger& trigger : std::span(mailbox_.triggers).first(mailbox_.trigger_count)) {
    using enum Trigger::Kind;
    (trigger.kind == kRead || trigger.kind == kWrite ? watches_ : stops_).push_back(trigger);
    if (trigger.kind == kInstruction) has_stop_[trigger.first] = 1;
  }
}

void Tracker::finish() {
  position_.cycle = chip_->counters().system.cycles;
  now_.paused = false;
  now_.breakpoint = 0;
  now_.access.reset();
  take_snapshot(Moment::kEnd);
  static_cast<Position&>(now_) = position_;
}

void Tracker::mark(const Mark& /*mark*/, Cycles /*cycle*/) {
  ++position_.frame;
  frame_began_ = true;
}

void Tracker::instruction(Address address, Cycles cycle) {
  if (!audio_began_ && chip_->audio_start()) {
    audio_began_ = true;
    frame_began_ = frame_began_ || position_.frame == 0;  // No mark comes before frame 0.
  }
  reach(Moment::kInstruction, address, cycle);
  ++position_.instructions;
  executing_ = address;
}

void Tracker::accessed(Space space, Address address, bool write, std::int64_t /*value*/) {
  if (watches_.empty()) return;
  touch({Access::By::kCfx, executing_.value_or(0), space, address, write}, 1);
}

void Tracker::retired(Address /*address*/, bool /*taken*/, Cycles cycle) {
  executing_.reset();
  if (const auto step = std::exchange(launched_step_, std::nullopt)) {
    reach(Moment::kHearStep, *step, cycle);
    ++position_.hear_steps;
  }
}

void Tracker::step_began(Address address, const hear::Step& /*step*/,
                         std::span<const Extent> extents, Cycles cycle) {
  extents_.assign(extents.begin(), extents.end());
  for (const Extent& extent : extents) {
    if (extent.read) touch({Access::By::kHear, address, Space::kX, extent.address}, extent.words);
  }
  // Half an instruction is no state to show, so the one that launches a chain ends first.
  launched_step_ = address;
  if (!executing_) retired(0, false, cycle);
}

void Tracker::step_ended(Address address, int /*saturations*/, Cycles cycle) {
  for (const Extent& extent : extents_) {
    if (!extent.written) continue;
    touch({Access::By::kHear, address, Space::kX, extent.address, true}, extent.words);
  }
  if (!executing_) reach(Moment::kTransfer, address, cycle);
}

void Tracker::fifo(const FifoEvent& event, Cycles cycle) {
  const bool write = event.kind == FifoEvent::Kind::kPut;
  if (!event.moves_data || (!write && event.kind != FifoEvent::Kind::kTake)) return;
  if (!watches_.empty()) {
    const FifoState ring = chip_->fifo(event.fifo);
    const Address before_wrap = std::min(event.words, ring.start + ring.size - event.address);
    Access access{event.by_ioc ? Access::By::kIoc : Access::By::kCfx, executing_.value_or(0),
                  Space::kX, event.address, write};
    touch(access, before_wrap);
    access.address = ring.start;
    touch(access, event.words - before_wrap);
  }
  if (!executing_) reach(Moment::kTransfer, 0, cycle);
}

void Tracker::touch(Access access, Address words) {
  const std::uint64_t begin = access.address;
  for (const Trigger& watch : watches_) {
    const std::uint64_t first = std::max(begin, watch.first);
    if (first >= std::min(begin + words, watch.first + watch.words)) continue;
    if (watch.space != access.space || (watch.kind == Trigger::Kind::kWrite) != access.write) {
      continue;
    }
    access.address = static_cast<Address>(first);
    touches_.push_back({&watch, access});
  }
}

void Tracker::reach(Moment kind, Address address, Cycles cycle) {
  // The CFX finishes an instruction before it hears of what happened during it.
  position_.cycle = std::max(position_.cycle, cycle);
  find_hit(kind, address);
  const bool hit = now_.breakpoint != 0;
  const bool arrived = is_goal(kind, address) || (hit && mailbox_.goal.heeds_breakpoints);
  if (arrived || mailbox_.pause.load(std::memory_order_relaxed)) {
    now_.paused = !arrived;
    take_snapshot(kind);
    report(false);
  }
  if (hit) mailbox_.last_hit = position_.moment;
  if (++position_.moment % kMilestoneMoments == 0) report(true);
}

void Tracker::report(bool at_milestone) {
  mailbox_.at_milestone = at_milestone;
  static_cast<Position&>(now_) = position_;
  wait_();
  take_orders();
}

void Tracker::find_hit(Moment kind, Address address) {
  now_.breakpoint = 0;
  now_.access.reset();
  for (const Touch& touched : touches_) {
    if (now_.breakpoint != 0 || !holds(*touched.trigger)) continue;
    now_.breakpoint = touched.trigger->breakpoint;
    now_.access = touched.access;
  }
  touches_.clear();

  const bool frame_began = std::exchange(frame_began_, false);
  const bool at_instruction = kind == Moment::kInstruction && has_stop_[address] != 0;
  if (now_.breakpoint != 0 || !(frame_began || at_instruction || kind == Moment::kHearStep)) return;
  const auto found = std::ranges::find_if(stops_, [&](const Trigger& stop) {
    if (stop.kind == Trigger::Kind::kFrame) {
      return frame_began && stop.first == position_.frame && holds(stop);
    }
    const bool of_step = stop.kind == Trigger::Kind::kHearStep;
    return (of_step ? kind == Moment::kHearStep : at_instruction) && stop.first == address &&
           holds(stop);
  });
  if (found != stops_.end()) now_.breakpoint = found->breakpoint;
}

bool Tracker::holds(const Trigger& trigger) const {
  if (!trigger.condition) return true;
  const Condition& condition = *trigger.condition;
  const Location& location = condition.location;
  auto value = static_cast<std::int64_t>(position_.frame);
  if (location.kind == Location::Kind::kCycle) {
    value = static_cast<std::int64_t>(position_.cycle);
  } else if (location.kind == Location::Kind::kRegister) {
    value = chip_->registers().get(static_cast<int>(location.address));
  } else if (location.kind == Location::Kind::kMemory) {
    value = chip_->peek(location.space, location.address).value_or(0);
  }
  const auto real = static_cast<double>(value);
  if (real == condition.value) return condition.equal;
  return real < condition.value ? condition.less : condition.greater;
}

bool Tracker::is_goal(Moment kind, Address address) const {
  const Goal& goal = mailbox_.goal;
  switch (goal.kind) {
    case Goal::Kind::kMoment:
      return position_.moment == goal.number;
    case Goal::Kind::kInstruction:
      return kind == Moment::kInstruction && position_.instructions == goal.number;
    case Goal::Kind::kHearStep:
      return kind == Moment::kHearStep && position_.hear_steps == goal.number;
    case Goal::Kind::kLeave: {
      const std::uint32_t depth = chip_->sequencer().call_depth;
      const bool skipped = address >= goal.skip_begin && address < goal.skip_end;
      return kind == Moment::kInstruction &&
             (depth < goal.number || (depth == goal.number && !skipped));
    }
    default:
      return false;
  }
}

void Tracker::take_snapshot(Moment kind) {
  now_.kind = kind;
  now_.registers = chip_->registers();
  now_.sequencer = chip_->sequencer();
  now_.instruction_word =
      static_cast<std::uint32_t>(chip_->peek(Space::kP, now_.sequencer.pc).value_or(0));
  for (int index = 0; index < kFifoCount; ++index) now_.fifos[index] = chip_->fifo(index);

  const HearState hear = chip_->hear();
  now_.chain_count = std::min(hear.chains.size(), now_.chains.size());
  std::copy_n(hear.chains.begin(), now_.chain_count, now_.chains.begin());
  now_.step = hear.step;
  now_.step_end = hear.step_end;

  const auto copy = [this](Space space, Address address) {
    const std::optional<std::int64_t> word = chip_->peek(space, address);
    if (word) now_.memory[static_cast<int>(space)][address] = wrap_word(*word);
    return word.has_value();
  };
  for (const auto& [space, base] :
       {std::pair(Space::kX, Address{0}), {Space::kY, 0}, {Space::kX, kSharedBase}}) {
    Address address = base;
    while (address < kDeviceBase && copy(space, address)) ++address;
  }
  for (const DeviceRegister& device : device_registers()) copy(Space::kX, device.address);
}

}  // namespace earsim::debug
