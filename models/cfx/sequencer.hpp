// The CFX's program control state. Translated code works on it in place.
#pragma once

#include <array>
#include <cstdint>

#include "isa/cfx/primitives.hpp"
#include "models/config.hpp"

namespace earsim::cfx {

/// A loop's first address and the address after its body, in one word for one comparison.
using LoopRange = std::uint32_t;
inline constexpr LoopRange kNoLoop = 0xFFFFFFFF;
constexpr LoopRange loop_range(Address start, Address end) { return end << 16 | start; }
constexpr Address loop_start(LoopRange range) { return range & 0xFFFF; }
constexpr Address loop_end(LoopRange range) { return range >> 16; }

constexpr bool changes_routine(Flow flow) {
  return flow == Flow::kCall || flow == Flow::kReturn || flow == Flow::kReturnFromInterrupt;
}

struct Loop {
  LoopRange range = kNoLoop;
  std::uint32_t passes = 0;  ///< left, the present one included
  bool operator==(const Loop&) const = default;
};

struct CallFrame {
  // NOLINTNEXTLINE(performance-enum-size): translated code moves a frame's members as 32 bits.
  enum Kind : std::uint32_t { kCall, kInterrupt, kBottom };
  Kind kind = kBottom;
  Address return_address = 0;
  LoopRange loop = kNoLoop;  ///< the caller's, which the callee cannot close
  Word24 cc = 0;             ///< of an interrupt
};

struct Sequencer {
  Address pc = 0;
  std::uint32_t call_depth = 0;
  std::uint32_t loop_depth = 0;
  bool interrupts_enabled = false;
  bool asleep = false;
  Loop loop;                                        ///< the innermost one of the present call
  std::array<Loop, kMaxStackDepth> outer_loops{};   ///< `loop_depth` of them
  std::array<CallFrame, kMaxStackDepth + 1> calls;  ///< [call_depth] is the newest; [0] is unused

  bool is_at_vector() const {
    return pc - kFirstVector < kInterruptCount && calls[call_depth].kind == CallFrame::kInterrupt;
  }
};

}  // namespace earsim::cfx
