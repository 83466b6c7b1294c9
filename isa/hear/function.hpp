// The table of HEAR's functions. The assembler, the model and the manual all derive from it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "isa/fixed/word.hpp"
#include "isa/hear/cost.hpp"

namespace earsim::hear {

/// HEAR's configuration registers. Each parameter of a function loads one. Addresses come first.
enum Field : std::uint8_t {
  kInput,
  kOther,
  kTable,
  kState,
  kInputExponent,
  kOutput,
  kOutputExponent,
  kCount,
  kRows,
  kLength,
  kStride,
  kShift,
  kHeadroom,
  kExponentScale,
  kFraction,
  kValue,
  kSecondValue,
  kFieldCount,
};
inline constexpr int kAddressFields = kCount;

/// The value of each field. A field that a function has no parameter for is 0.
using Fields = std::array<std::int32_t, kFieldCount>;

/// The value of an optional address that was left out. HEAR cannot reach address 0.
inline constexpr std::int32_t kAbsent = 0;
/// No operand is longer than this.
inline constexpr int kMaxOperandWords = 0x4000;

/// Host memory for a kernel, by address field: null where the step does not read, or write, it.
/// No two buffers overlap, so an operand that is both read and written has two.
struct Buffers {
  std::array<const Word24*, kAddressFields> read{};
  std::array<Word24*, kAddressFields> write{};
};

struct Parameter {
  enum class Kind : std::uint8_t {
    kAddress,     ///< in shared RAM or a view of a FIFO
    kInteger,     ///< from `least` to `most`
    kPowerOfTwo,  ///< from `least` to `most`
    kWord,        ///< any data word, such as a Q23 constant
  };
  std::string_view name;
  std::string_view description;
  Field field = kInput;
  Kind kind = Kind::kInteger;
  std::int32_t least = 0;
  std::int32_t most = 0;
  std::optional<std::int32_t> fallback;  ///< the default; without one the parameter is required

  // Of an address alone.
  bool read = false;
  bool written = false;
  int (*words)(const Fields&) = nullptr;

  constexpr bool accepts(std::int64_t value) const {
    return value >= least && value <= most &&
           (kind != Kind::kPowerOfTwo || (value & (value - 1)) == 0);
  }
};

struct Cost {
  std::string_view formula;  ///< for the manual, with one lane
  Basis basis = Basis::kAssumed;
  double (*cycles)(const Fields&, const Costs&) = nullptr;
};

struct Function {
  std::string_view name;
  std::string_view summary;
  std::vector<Parameter> parameters;  ///< in the order of their words in a step
  Cost cost;
  Events (*events)(const Fields&) = nullptr;
  /// Writes every word of every written operand. Returns how many values saturated.
  int (*kernel)(const Fields&, const Buffers&) = nullptr;
  /// Why parameters that are each in range do not go together, or null. May itself be null.
  const char* (*conflict)(const Fields&) = nullptr;

  const Parameter* find_parameter(std::string_view parameter_name) const;
};

std::span<const Function> functions();
const Function* find_function(std::string_view name);

}  // namespace earsim::hear
