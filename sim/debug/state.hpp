// What the debugger and the processes that simulate for it tell each other. It is all plain data,
// since it lies in memory that they share.
//
// A run is a series of moments at which it can be stopped. The series is the same whatever the
// breakpoints are, so a moment's number is enough to find it again in a new run.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "isa/registers.hpp"
#include "models/chip.hpp"

namespace earsim::debug {

enum class Moment : std::uint8_t {
  kInstruction,  ///< before one
  kHearStep,     ///< a step of a chain has begun, and written nothing yet
  kTransfer,     ///< HEAR or the IOC has moved data
  kEnd,
};

/// Something with a value: a register, words of memory, or a count.
struct Location {
  enum class Kind : std::uint8_t { kRegister, kMemory, kFrame, kCycle };
  Kind kind = Kind::kMemory;
  Space space = Space::kX;
  Address address = 0;  ///< or the register's index
  Address words = 1;
  std::optional<int> fraction_bits;
};

/// Holds if comparing the location with `value` has one of the outcomes that are set.
struct Condition {
  Location location;
  double value = 0;  ///< in units of the lowest bit
  bool less = false;
  bool equal = false;
  bool greater = false;
};

/// One of the places at which a breakpoint stops.
struct Trigger {
  enum class Kind : std::uint8_t { kInstruction, kHearStep, kFrame, kRead, kWrite };
  Kind kind = Kind::kInstruction;
  Space space = Space::kP;
  std::uint64_t first = 0;  ///< an address, or a frame
  Address words = 1;
  int breakpoint = 0;
  std::optional<Condition> condition;
};

/// Where to stop, if no breakpoint comes first.
struct Goal {
  enum class Kind : std::uint8_t {
    kEnd,
    kMoment,       ///< the moment `number`
    kInstruction,  ///< with `number` instructions before it
    kHearStep,     ///< with `number` steps before it
    kLeave,        ///< an instruction at a call depth under `number`, or at it and not skipped
  };
  Kind kind = Kind::kEnd;
  std::uint64_t number = 0;
  Address skip_begin = 0;
  Address skip_end = 0;
  bool heeds_breakpoints = true;  ///< if not, they are only noted in Mailbox::last_hit
};

/// The access that set off a watch.
struct Access {
  enum class By : std::uint8_t { kCfx, kHear, kIoc };
  By by = By::kCfx;
  Address from = 0;  ///< the instruction or step
  Space space = Space::kX;
  Address address = 0;
  bool write = false;
};

inline constexpr Word24 kNoWord = INT32_MIN;
inline constexpr std::size_t kMostTriggers = 16384;

/// How far a run has come.
struct Position {
  std::uint64_t moment = 0;
  std::uint64_t instructions = 0;  ///< begun before this moment, as are the steps
  std::uint64_t hear_steps = 0;
  std::uint64_t frame = 0;  ///< how many are done
  Cycles cycle = 0;
};

/// A run reports each time that it has passed this many moments, some 30 ms of the host's time, so
/// that a copy of it can be kept. No step back has to run further than that.
inline constexpr std::uint64_t kMilestoneMoments = 1U << 20;

/// The chip at one moment.
struct Snapshot : Position {
  Moment kind = Moment::kInstruction;
  bool paused = false;  ///< neither the goal nor a breakpoint stopped it
  int breakpoint = 0;   ///< the one that this moment hits, or 0
  std::optional<Access> access;

  cfx::RegisterFile registers;
  cfx::Sequencer sequencer;
  std::uint32_t instruction_word = 0;
  std::array<FifoState, kFifoCount> fifos;
  std::size_t chain_count = 0;
  std::array<Address, 64> chains{};
  Address step = 0;
  Cycles step_end = 0;
  /// X and Y, with kNoWord where there is nothing.
  std::array<std::array<Word24, kExternalBase>, 2> memory{};

  std::optional<Word24> word(Space space, Address address) const {
    if (space == Space::kP || address >= kExternalBase) return std::nullopt;
    const Word24 found = memory[static_cast<int>(space)][address];
    return found == kNoWord ? std::nullopt : std::optional(found);
  }
};

/// One run at a time has it. Only `pause` is touched by two processes at once.
struct Mailbox {
  std::atomic<bool> pause = false;
  Goal goal;
  std::size_t trigger_count = 0;
  std::array<Trigger, kMostTriggers> triggers;
  /// The run stands between two moments, and of the snapshot only the Position holds.
  bool at_milestone = false;
  Snapshot snapshot;
  std::optional<std::uint64_t> last_hit;  ///< the latest moment passed that hit a breakpoint
};

}  // namespace earsim::debug
