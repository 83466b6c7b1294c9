// Between the core and the translator, which is built only where asmjit is.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "models/cfx/program.hpp"
#include "models/observer.hpp"
#include "models/system/wires.hpp"

namespace earsim::cfx {

/// All of a core's state that firmware can see.
struct CoreState {
  Sequencer sequencer;
  Machine machine;
};

/// Where translated code leaves a footprint of each instruction.
struct Trail {
  /// An instruction takes a cycle or more, so there is room for a budget of this many cycles.
  static constexpr Cycles kCapacity = 2048;

  std::array<Footprint, kCapacity> footprints;
  Footprint* end = nullptr;  ///< of those of the last run
};

/// What translated code works on. All of it outlives the translation, and stays where it is.
struct TranslationTarget {
  const ChipConfig& config;
  CoreState& state;
  Program& program;
  std::span<Word24> shared;
  Banks& banks;
  const InterruptLines& lines;
  std::span<Cycles> row_cycles;
  Trail* trail = nullptr;  ///< null unless one is wanted
  /// False for an instruction that observers need the interpreter for. Used only while translating.
  std::function<bool(Address, Flow)> may_translate;
};

/// A whole program as host code. It runs the common cases only, and stops before any instruction
/// that needs more: a device, a fault, a mark, sleep. The interpreter then takes that one step.
class Translation {
 public:
  virtual ~Translation() = default;

  /// Runs blocks from the program counter for as long as each fits whole into `budget` cycles, and
  /// returns the cycles used: 0 if no block starts there. It may leave a loop for the core to
  /// close.
  virtual Cycles run(Cycles budget) = 0;

  /// Moves the blocks' counts to their sites.
  virtual void collect_counts() = 0;
};

std::unique_ptr<Translation> translate(const TranslationTarget& target);

}  // namespace earsim::cfx
