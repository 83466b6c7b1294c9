#include "sim/bound/schedule_tracker.hpp"

#include <algorithm>
#include <utility>

namespace earsim::bound {

Schedule ScheduleTracker::at_reset() const {
  Schedule schedule;
  schedule.states.add(ScheduleState{word_ ? word_->loaded : ScheduleState::kAnyWord});
  return schedule;
}

std::optional<Schedule> ScheduleTracker::at_vector(int line, ScheduleState state) {
  if (line >= kIrqHear0 && line < kIrqTimer && state.owed != ScheduleState::kManyChains) {
    if (state.owed == 0) return std::nullopt;
    if (--state.owed == 0) state.may_run = false;
  }
  Schedule schedule;
  schedule.states.add(state);
  return schedule;
}

void ScheduleTracker::begin(Address instruction, Schedule& schedule) {
  ++steps_;
  if (schedule.interruptible) {
    for (ScheduleStates before; before != schedule.states;) {
      before = schedule.states;
      before.for_each([&](const ScheduleState& state) {
        schedule.states.add(handlers_.lead_to[state.index()]);
      });
    }
    handlers_.entered_in.add(schedule.states);
  }
  reached_[instruction] = true;
  if (contended_[instruction]) return;
  schedule.states.for_each([&](const ScheduleState& state) {
    if (state.may_run) contended_[instruction] = true;
  });
}

void ScheduleTracker::poll(Schedule& schedule) {
  if (schedule.reading != 0) return;
  schedule.states.change([](ScheduleState& state) { state.may_run = false; });
}

std::optional<int> ScheduleTracker::word_at(Space space, std::int64_t address,
                                            const Schedule& schedule) const {
  if (is_hear_busy(space, address)) return schedule.reading;
  if (!is_followed(space, address)) return std::nullopt;
  int least = ScheduleState::kAnyWord;
  int most = 0;
  schedule.states.for_each([&](const ScheduleState& state) {
    least = std::min(least, state.word);
    most = std::max(most, state.word);
  });
  return least == most && most != ScheduleState::kAnyWord ? std::optional(most) : std::nullopt;
}

void ScheduleTracker::store(Space space, std::optional<std::int64_t> address,
                            std::optional<std::int64_t> value, Schedule& schedule) const {
  const auto may_hit = [&](Address device) {
    return space == Space::kX && address.value_or(device) == device;
  };
  const bool launches = may_hit(kHearBase + kHearLaunch);
  const bool raises = may_hit(kIrqBase + kIrqRaise);
  const bool sets_word = word_ && is_followed(space, address.value_or(word_->address));
  if (!launches && !raises && !sets_word) return;
  const bool is_small = address && value && *value >= 0 && *value < ScheduleState::kAnyWord;
  const int word = is_small ? static_cast<int>(*value) : ScheduleState::kAnyWord;
  schedule.states.change([&](ScheduleState& state) {
    if (sets_word) state.word = word;
    if (launches) state = {state.word, std::min(state.owed + 1, ScheduleState::kManyChains), true};
    if (raises) state.owed = ScheduleState::kManyChains;
  });
}

void ScheduleTracker::end(cfx::Flow flow, Schedule& schedule) {
  schedule.reading.reset();
  if (flow == cfx::Flow::kEnableInterrupts) schedule.interruptible = true;
  if (flow == cfx::Flow::kDisableInterrupts) schedule.interruptible = false;
  if (flow == cfx::Flow::kReturnFromInterrupt) returns_.add(schedule.states);
}

void ScheduleTracker::end_handler(const ScheduleState& state) {
  handlers_.lead_to[state.index()].add(std::exchange(returns_, {}));
}

}  // namespace earsim::bound
