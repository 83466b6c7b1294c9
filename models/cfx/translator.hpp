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

/// Cycles that translated code may still spend.
using Budget = std::int64_t;

/// Where translated code leaves a footprint of each instruction.
struct Trail {
  /// An instruction takes a cycle or more, so there is room for a budget of this many cycles.
  static constexpr Cycles kCapacity = 2048;

  std::array<Footprint, kCapacity> footprints;
  Footprint* end = nullptr;  ///< of those since the budget was granted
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
  /// Has the interpreter take one step, and returns a new budget: 0 if the code must leave.
  Budget (*interpret)(void* core, Budget left) noexcept = nullptr;
  void* core = nullptr;
};

/// A whole program as host code. It runs the common cases only. For an instruction that always
/// needs more (a device, a mark, sleep) it calls the interpreter. Before one that happens to (a
/// fault, an interrupt that waits), it leaves.
class Translation {
 public:
  virtual ~Translation() = default;

  bool starts_at(Address pc) const { return pc < entries_.size() && entries_[pc] != nullptr; }
  /// Runs blocks from the program counter, where one must start, for as long as each fits whole
  /// into the budget. Returns what is left of that. It may leave a loop for the core to close.
  Budget run(CoreState& state, Budget budget) const {
    return trampoline_(&state, budget, entries_[state.sequencer.pc]);
  }

  /// Moves the blocks' counts to their sites.
  virtual void collect_counts() = 0;

 protected:
  Budget (*trampoline_)(CoreState* state, Budget budget, const void* entry) = nullptr;
  std::vector<const void*> entries_;  ///< by address; null where the interpreter has to step
};

std::unique_ptr<Translation> translate(const TranslationTarget& target);

}  // namespace earsim::cfx
