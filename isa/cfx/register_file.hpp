// The CFX's registers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "isa/fixed/word.hpp"

namespace earsim::cfx {

/// Indices into the register file. A name stands for the first of its group.
enum Register : std::uint8_t {
  kX0 = 0,      ///< x0, x1, y0, y1: data registers, the only inputs of the multipliers
  kA0 = 4,      ///< a0 to a3: accumulators
  kR0 = 8,      ///< r0 to r7: pointers
  kN0 = 16,     ///< n0 to n3: steps. Pointers rK and rK+4 both use nK, bK and lK
  kB0 = 20,     ///< b0 to b3: the first address of a ring
  kL0 = 24,     ///< l0 to l3: the length of a ring
  kCc = 28,     ///< the sign of the last comparison; conditions test it against zero
  kFlags = 29,  ///< sticky kSaturated and kOverflowed bits, which only firmware clears
  kLatch = 30,  ///< not visible to firmware: holds a value that must be written late
  kRegisterCount = 31,
  // Operands that name a part of an accumulator, moved as it is: no rounding and no saturation.
  kA0Low = 32,
  kA0High = 36,
  kA0Guard = 40,
};

inline constexpr int kSaturated = 1;   ///< an accumulator did not fit the word it was moved to
inline constexpr int kOverflowed = 2;  ///< an accumulator wrapped around its 56 bits

constexpr bool is_accumulator(int index) { return index >= kA0 && index < kR0; }

/// The name in source of a register, or of a part of an accumulator.
std::string_view register_name(int index);
/// The whole register that firmware knows by this name.
std::optional<int> register_named(std::string_view name);

/// Accumulators are held at the top of 64 bits, so that their overflow is the host's.
inline constexpr int kPadBits = 64 - kAccumulatorBits;
/// Where an accumulator's high word starts, as it is held.
inline constexpr int kHighShift = kPadBits + kWordBits;

struct RegisterFile {
  std::array<std::int64_t, kRegisterCount> held{};

  /// A word, or for an accumulator its 56 bits.
  std::int64_t get(int index) const {
    return held[index] >> (is_accumulator(index) ? kPadBits : 0);
  }
  void set(int index, std::int64_t value) {
    held[index] = is_accumulator(index) ? value << kPadBits : wrap_word(value);
  }
  bool operator==(const RegisterFile&) const = default;
};

}  // namespace earsim::cfx
