// The small set of primitives that all CFX semantics are written in. An engine implements these and
// knows no instruction. Values are 64-bit integers; `Machine` gives each primitive's exact meaning.
#pragma once

#include <array>
#include <cstdint>

#include "isa/memory_map.hpp"

namespace earsim::cfx {

/// A test of a value against zero.
enum class Condition : std::uint8_t {
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kAlways,
};

constexpr bool holds(Condition condition, std::int64_t value) {
  // For each condition: one bit each for a negative, a zero and a positive value.
  constexpr std::array<int, 7> kSigns = {0b010, 0b101, 0b100, 0b110, 0b001, 0b011, 0b111};
  const int sign = value < 0 ? 0b100 : value == 0 ? 0b010 : 0b001;
  return (kSigns[static_cast<int>(condition)] & sign) != 0;
}

/// What an instruction asks of the sequencer.
enum class Flow : std::uint8_t {
  kNext,
  kJump,  ///< to the argument
  kCall,  ///< the argument
  kReturn,
  kReturnFromInterrupt,
  kLoop,  ///< as many passes as the argument says, of the body up to `end`
  kBreak,
  kSleep,
  kHalt,
  kEnableInterrupts,
  kDisableInterrupts,
  kRefetch,  ///< program memory has changed; a store to it implies this
};

/// The ends of a ring that an address may have passed.
enum class RingEnds : std::uint8_t { kFirst, kLast, kBoth };

enum class Primitive : std::uint8_t {
  kConstant,
  kGet,
  kSet,
  kAdd,
  kSubtract,
  kMultiply,
  kAnd,
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,
  kMin,
  kMax,
  kCompare,
  kSelect,
  kBitWidth,
  kIntoRing,
  kAddChecked,
  kSubtractChecked,
  kShiftLeftChecked,
  kSaturate,
  kLoad,
  kStore,
  kFlow,
};

/// One use of a primitive, as `Recorder` lists it.
struct MicroOp {
  static constexpr int kNone = -1;

  Primitive primitive = Primitive::kConstant;
  std::array<int, 3> inputs = {kNone, kNone, kNone};  ///< indices of earlier micro-ops
  std::int64_t constant = 0;  ///< of kConstant; the register of kGet and kSet; a loop's end
  Condition condition = Condition::kAlways;  ///< of kSelect; of kFlow, on cc
  Space space = Space::kX;                   ///< of kLoad and kStore
  Flow flow = Flow::kNext;
  RingEnds ends = RingEnds::kBoth;  ///< of kIntoRing
};

constexpr bool is_access(const MicroOp& micro_op) {
  return micro_op.primitive == Primitive::kLoad || micro_op.primitive == Primitive::kStore;
}

}  // namespace earsim::cfx
