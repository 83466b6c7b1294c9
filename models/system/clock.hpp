// Cycles are what the chip counts; SystemC's time is derived from them.
#pragma once

#include <cstdint>
#include <systemc>

#include "isa/fixed/word.hpp"

namespace earsim {

/// Orders the blocks that act in the same cycle, by a tick of SystemC's time each.
enum class Turn : std::uint8_t { kIoc, kControl, kTimer, kHear, kCfx };

/// value * numerator / denominator, rounded up, with no overflow on the way.
inline std::uint64_t scale_up(std::uint64_t value, std::uint64_t numerator,
                              std::uint64_t denominator) {
  return static_cast<std::uint64_t>((__uint128_t{value} * numerator + denominator - 1) /
                                    denominator);
}

class Clock {
 public:
  explicit Clock(std::uint64_t hz)
      : hz_(hz), ticks_per_second_(sc_core::sc_time(1, sc_core::SC_SEC).value()) {}

  std::uint64_t hz() const { return hz_; }

  /// From now until that block's turn in `cycle`; zero if it has passed.
  sc_core::sc_time delay_until(Cycles cycle, Turn turn) const {
    const auto start = static_cast<std::uint64_t>(__uint128_t{cycle} * ticks_per_second_ / hz_);
    const std::uint64_t then = start + static_cast<std::uint64_t>(turn);
    return sc_core::sc_time::from_value(then - std::min(then, now()));
  }

  /// The first cycle whose turns are not all over `delay` from now.
  Cycles cycle_after(const sc_core::sc_time& delay = sc_core::SC_ZERO_TIME) const {
    const std::uint64_t time = now() + delay.value();
    const auto last_turn = static_cast<std::uint64_t>(Turn::kCfx);
    return scale_up(time - std::min(time, last_turn), hz_, ticks_per_second_);
  }

 private:
  std::uint64_t now() const { return kernel_->time_stamp().value(); }

  std::uint64_t hz_;
  std::uint64_t ticks_per_second_;
  sc_core::sc_simcontext* kernel_ = sc_core::sc_get_curr_simcontext();
};

}  // namespace earsim
