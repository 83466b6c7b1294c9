// State that one block drives and another reads in every cycle, too often for a transaction.
#pragma once

#include <cstdint>
#include <random>

#include "isa/fixed/word.hpp"

namespace earsim {

/// From the interrupt controller to the CFX, which clears the line that it enters.
struct InterruptLines {
  std::uint32_t enabled = 0;
  std::uint32_t pending = 0;

  std::uint32_t active() const { return enabled & pending; }
};

/// Between HEAR and the CFX, in front of shared RAM.
struct Banks {
  std::uint64_t held = 0;       ///< bit N: HEAR's present step holds bank N
  std::uint64_t conflicts = 0;  ///< accesses of the CFX to held banks, since reset
};

/// When the CFX's clock was stopped.
struct SleepMeter {
  static constexpr Cycles kAwake = ~Cycles{0};

  Cycles finished = 0;  ///< the length of the sleeps that are over
  Cycles since = kAwake;

  /// Busy cycles before `cycle`, which is not before the last waking.
  Cycles busy_before(Cycles cycle) const { return std::min(cycle, since) - finished; }
};

/// A seeded extra delay, from 0 to a bound.
class Delay {
 public:
  Delay(std::uint64_t seed, int bound)
      : random_(static_cast<std::uint32_t>(std::mt19937_64(seed)())), bound_(bound) {}

  Cycles next() { return bound_ == 0 ? 0 : random_() % (bound_ + 1); }

 private:
  std::minstd_rand random_;
  std::uint64_t bound_;
};

}  // namespace earsim
