// What each instruction does to a Schedule, and where that leaves HEAR at rest.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "isa/cfx/primitives.hpp"
#include "isa/memory_map.hpp"
#include "isa/registers.hpp"
#include "sim/bound/schedule.hpp"

namespace earsim::bound {

constexpr bool is_hear_busy(Space space, std::int64_t address) {
  return space == Space::kX && address == kHearBase + kHearBusy;
}

struct FollowedWord {
  Space space = Space::kX;
  Address address = 0;
  int loaded = 0;  ///< its value at reset, below ScheduleState::kAnyWord
};

class ScheduleTracker {
 public:
  ScheduleTracker(Address program_words, std::optional<FollowedWord> word)
      : word_(word), reached_(program_words), contended_(program_words) {}

  Schedule at_reset() const;
  /// Nothing if that line cannot be pending in this state.
  static std::optional<Schedule> at_vector(int line, ScheduleState state);

  /// Before an instruction: any handlers may run here, if interrupts are on.
  void begin(Address instruction, Schedule& schedule);
  /// The word that a load from this address finds, if the schedule tells.
  std::optional<int> word_at(Space space, std::int64_t address, const Schedule& schedule) const;
  /// The instruction has read HEAR_BUSY.
  static void poll(Schedule& schedule);
  /// The address and the value, where each is known.
  void store(Space space, std::optional<std::int64_t> address, std::optional<std::int64_t> value,
             Schedule& schedule) const;
  /// After an instruction.
  void end(cfx::Flow flow, Schedule& schedule);

  /// The handler that has just been followed was entered in `state`.
  void end_handler(const ScheduleState& state);

  /// What has been learnt of the handlers. The other results hold once this has stopped growing.
  struct Handlers {
    ScheduleStates entered_in;
    std::array<ScheduleStates, ScheduleState::kCount> lead_to;
    bool operator==(const Handlers&) const = default;
  };
  const Handlers& handlers() const { return handlers_; }
  bool is_at_rest(Address instruction) const {
    return reached_[instruction] && !contended_[instruction];
  }
  std::uint64_t steps() const { return steps_; }

 private:
  bool is_followed(Space space, std::int64_t address) const {
    return word_ && word_->space == space && word_->address == address;
  }

  std::optional<FollowedWord> word_;
  Handlers handlers_;
  ScheduleStates returns_;  ///< of the handler that is being followed
  std::vector<bool> reached_;
  std::vector<bool> contended_;
  std::uint64_t steps_ = 0;
};

}  // namespace earsim::bound
