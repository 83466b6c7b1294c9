// What each counted event costs on a given chip. docs/power.md has the same as equations.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "models/counters.hpp"
#include "sim/power/area.hpp"
#include "sim/power/coefficients.hpp"

namespace earsim {

/// In the order of kComponentNames.
enum class Component : std::uint8_t {
  kCfxDatapath,
  kCfxControl,
  kHearDatapath,
  kHearControl,
  kProgramMemory,
  kXMemory,
  kYMemory,
  kSharedMemory,
  kFifoAndIoc,
  kClockTree,
  kLeakage,
  kConverters,
  kOutputStage,
};
inline constexpr std::array<std::string_view, 13> kComponentNames{
    "CFX datapath", "CFX control", "HEAR datapath", "HEAR control", "program memory",
    "X memory",     "Y memory",    "shared memory", "FIFO and IOC", "clock tree",
    "leakage",      "converters",  "output stage"};

/// Energy that a component spent: `units` times the coefficient's value.
struct Charge {
  Component component;
  Coefficient coefficient;
  double units = 0;
};
using Charges = std::vector<Charge>;

class Tariff {
 public:
  explicit Tariff(const Settings& settings);

  /// The work of one function, or of several.
  Charges of(const CfxCounts& counts) const;
  Charges of(const HearCounts& counts) const;
  /// What the cores spend while they sleep: nothing, if their clocks are gated.
  Charges idle(const Counters& counters) const;
  /// What no function causes: moving and converting audio, the clock tree and leakage.
  Charges fixed(const SystemCounts& counts) const;
  /// All three.
  Charges all(const Counters& counters) const;

  double joules(const Charge& charge) const {
    return charge.units * values_[static_cast<int>(charge.coefficient)];
  }
  double joules(const Charges& charges) const;
  /// The length of the stretch that `counters` cover; never 0.
  double seconds(const Counters& counters) const;
  /// The mean power over that stretch.
  double watts(const Counters& counters) const { return joules(all(counters)) / seconds(counters); }

 private:
  ByCoefficient values_{};  ///< at the chip's supply, and with the remainder's scale
  Area area_;
  double clock_hz_;
  double hear_clock_hz_;
  double ungated_;
  /// Each RAM's access, relative to that of the RAM for which its coefficient is stated.
  double program_access_;
  double x_access_;
  double y_access_;
  double shared_access_;
};

}  // namespace earsim
