// What the chip's devices are waiting for. The kernel sees only the CFX's thread, which rings these
// alarms at their cycles as it runs ahead: a kernel event for each would double a run's time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "isa/fixed/word.hpp"

namespace earsim {

/// The order of the devices that act in one cycle. The CFX acts after them all.
enum class Turn : std::uint8_t { kIoc, kControl, kTimer, kHear };

class Agenda {
 public:
  static constexpr Cycles kNever = ~Cycles{0};

  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_alarm(Cycles /*cycle*/) {}
  };

  /// Replaces that turn's alarm. kNever cancels it.
  void set(Turn turn, Listener& listener, Cycles cycle) {
    listeners_[static_cast<int>(turn)] = &listener;
    due_[static_cast<int>(turn)] = cycle;
    find_first();
  }

  Cycles next() const { return due_[first_]; }
  Turn next_turn() const { return static_cast<Turn>(first_); }

  void ring_next() {
    const Cycles cycle = next();
    Listener* listener = listeners_[first_];
    due_[first_] = kNever;
    find_first();
    listener->on_alarm(cycle);
  }

 private:
  void find_first() { first_ = std::ranges::min_element(due_) - due_.begin(); }

  std::array<Cycles, 4> due_ = {kNever, kNever, kNever, kNever};
  std::array<Listener*, 4> listeners_{};
  std::ptrdiff_t first_ = 0;
};

}  // namespace earsim
