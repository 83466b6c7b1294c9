// Cycles are what the chip counts; SystemC's time is derived from them.
#pragma once

#include <cstdint>
#include <systemc>

#include "isa/fixed/word.hpp"

namespace earsim {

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

  /// From now until `cycle` begins; zero if it has.
  sc_core::sc_time delay_until(Cycles cycle) const {
    const auto then = static_cast<std::uint64_t>(__uint128_t{cycle} * ticks_per_second_ / hz_);
    return sc_core::sc_time::from_value(then - std::min(then, now()));
  }

  /// The first cycle that begins no sooner than `delay` from now.
  Cycles cycle_after(const sc_core::sc_time& delay = sc_core::SC_ZERO_TIME) const {
    return scale_up(now() + delay.value(), hz_, ticks_per_second_);
  }

 private:
  std::uint64_t now() const { return kernel_->time_stamp().value(); }

  std::uint64_t hz_;
  std::uint64_t ticks_per_second_;
  sc_core::sc_simcontext* kernel_ = sc_core::sc_get_curr_simcontext();
};

}  // namespace earsim
