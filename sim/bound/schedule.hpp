// What may be true of HEAR at a point of the program. Firmware often keeps the cores apart by a
// flag or a small count in memory, so one such word is followed along with it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

namespace earsim::bound {

struct ScheduleState {
  static constexpr int kAnyWord = 15;
  static constexpr int kManyChains = 3;
  static constexpr int kCount = (kAnyWord + 1) * (kManyChains + 1) * 2;

  int word = kAnyWord;  ///< its value, if that is known and lower
  /// At least the unfinished chains plus HEAR's pending interrupts: a launch adds one, and the
  /// entry to a handler of HEAR takes one off. kManyChains stands for any number, and stays.
  int owed = 0;
  bool may_run = false;

  int index() const { return (word * (kManyChains + 1) + owed) * 2 + (may_run ? 1 : 0); }
  static ScheduleState at(int index) {
    return {index / 2 / (kManyChains + 1), index / 2 % (kManyChains + 1), index % 2 != 0};
  }
};

class ScheduleStates {
 public:
  void add(const ScheduleState& state) {
    members_[state.index() / 64] |= std::uint64_t{1} << state.index() % 64;
  }
  void add(const ScheduleStates& others) {
    for (std::size_t part = 0; part < members_.size(); ++part)
      members_[part] |= others.members_[part];
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (int part = 0; part < std::ssize(members_); ++part) {
      for (std::uint64_t rest = members_[part]; rest != 0; rest &= rest - 1) {
        visit(ScheduleState::at(64 * part + std::countr_zero(rest)));
      }
    }
  }

  /// `edit` alters one state.
  template <typename Edit>
  void change(Edit edit) {
    ScheduleStates changed;
    for_each([&](ScheduleState state) {
      edit(state);
      changed.add(state);
    });
    *this = changed;
  }

  bool operator==(const ScheduleStates&) const = default;

 private:
  std::array<std::uint64_t, ScheduleState::kCount / 64> members_{};  ///< a bit for each
};

/// It has no states while no ScheduleTracker follows it.
struct Schedule {
  ScheduleStates states;
  bool interruptible = false;
  /// What the next instruction finds in HEAR_BUSY, on a path that stands for one of its values.
  std::optional<int> reading;

  void join(const Schedule& other) {
    states.add(other.states);
    interruptible |= other.interruptible;
  }
  bool operator==(const Schedule&) const = default;
};

}  // namespace earsim::bound
