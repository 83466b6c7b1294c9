// Program memory, kept decoded, with the counts of each address.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "isa/cfx/instruction.hpp"
#include "isa/cfx/machine.hpp"
#include "models/cfx/sequencer.hpp"
#include "models/counters.hpp"

namespace earsim::cfx {

/// What only running can tell of an instruction. All its other counts follow from these.
struct SiteCounts {
  std::uint64_t executions = 0;
  std::uint64_t taken = 0;
  std::uint64_t shared_accesses = 0;
  std::uint64_t conflicts = 0;
  std::uint64_t device_accesses = 0;
  Cycles device_stalls = 0;
  Cycles interrupt_stalls = 0;
};

/// One address of program memory.
struct Site {
  struct Action {
    void (*execute)(Machine&, const Operands&) = nullptr;
    Operands operands{};
  };

  std::uint8_t action_count = 0;  ///< 0 if the word is no instruction
  std::uint8_t cycles = 0;        ///< whatever the data: no branch, conflict or device
  bool marked = false;            ///< an observer wants one of its marks
  bool plain = false;             ///< an instruction, and not marked
  std::uint16_t row = 0;
  InstructionWord word = 0;
  SiteCounts counts;
  std::array<Action, 4> actions;

  std::vector<Part> parts;  ///< in the order of `actions`
  Work work;
  CfxCounts overwritten;  ///< of the words that stood here before
};

class Program {
 public:
  Program(const ChipConfig& config, const Image& image);

  /// Addresses from here on have never been written, and hold 0.
  Address extent() const { return static_cast<Address>(sites_.size()) - 1; }
  /// Up to extent() itself, whose site is empty, so that stepping from site to site is safe.
  Site& operator[](Address address) { return sites_[address]; }

  InstructionWord read(Address address) const;
  /// Invalidates references to sites.
  void write(Address address, InstructionWord word);

  /// Of every loop instruction that has ever been here: all the loops that can be open.
  const std::set<LoopRange>& loops() const { return loops_; }
  std::size_t row_count() const { return other_row_ + 1; }
  CfxCounts counts(Address address) const;

  /// What an access to a bank that HEAR holds costs the CFX.
  int conflict_cycles() const;

 private:
  void extend(Address extent);
  int wait_cycles(const Work& work) const;
  int multiplier_cycles(const Work& work) const;

  ChipConfig config_;
  std::uint16_t other_row_;
  std::vector<Site> sites_;
  std::set<LoopRange> loops_;
};

}  // namespace earsim::cfx
