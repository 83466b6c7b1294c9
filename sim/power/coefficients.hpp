// The coefficients in which power is linear, and the settings of the power model.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/config/settings.hpp"

namespace earsim {

/// In the order of kCoefficients.
enum class Coefficient : std::uint8_t {
  kMultiply,
  kAdd,
  kDataAccess,
  kFetch,
  kRegister,
  kConversion,
  kOutputSample,
  kBusyCycle,
  kClock,
  kLeakage,
};

/// How a coefficient's power follows the supply.
enum class PowerKind : std::uint8_t {
  kDynamic,  ///< with its square
  kStatic,   ///< with remainder.leakage_exponent
  kAnalog,   ///< not at all
};

struct CoefficientFacts {
  std::string_view key;
  PowerKind kind;
  std::string_view description;

  /// Whether kRemainderScale multiplies it.
  bool is_remainder() const { return key.starts_with("remainder."); }
  /// The setting that holds its watts in the measurement to which the platform was fitted.
  std::string explained_key() const { return "explained" + std::string(key.substr(key.find('.'))); }
};

inline constexpr std::array<CoefficientFacts, 10> kCoefficients{{
    {"energy.multiply", PowerKind::kDynamic, "A 24 x 24 bit product, at 1 V"},
    {"energy.add", PowerKind::kDynamic, "An addition, shift or address update, at 1 V"},
    {"energy.data_access", PowerKind::kDynamic, "A word of a data RAM of 4,096 words, at 1 V"},
    {"energy.fetch", PowerKind::kDynamic, "A word of a program RAM of 14,336 words, at 1 V"},
    {"energy.register", PowerKind::kDynamic,
     "An access to a device register, or a word through a FIFO's pointers, at 1 V"},
    {"energy.conversion", PowerKind::kAnalog, "A sample of an input converter that is on"},
    {"energy.output_sample", PowerKind::kAnalog, "A sample of the output stage, with no load"},
    {"remainder.busy_cycle", PowerKind::kDynamic,
     "Activity: a busy cycle of a core that takes a tenth of the die, at 1 V"},
    {"remainder.clock", PowerKind::kDynamic,
     "Clocked: a cycle of the clock tree of a die of area 1, at 1 V"},
    {"remainder.leakage", PowerKind::kStatic, "Static: the leakage of a die of area 1, at 1 V"},
}};

inline constexpr std::string_view kRemainderScale = "remainder.scale";

/// A number for each coefficient.
using ByCoefficient = std::array<double, kCoefficients.size()>;

/// The coefficient's own basis, or kFitted where a fitted scale multiplies it.
Basis basis_in_effect(const CoefficientFacts& coefficient, const Settings& settings);

/// The supply, the energies and their kin. They change what a run costs, and nothing that it does.
void declare_power_settings(Settings& settings);

}  // namespace earsim
