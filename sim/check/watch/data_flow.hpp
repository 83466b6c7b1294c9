// Follows flaws and pointers through the CFX's registers, and checks each of its accesses.
//
// Two masks say which cells hold a flaw or a pointer. Most instructions meet neither, and cost a
// few operations on the masks; only the others go through their moves one by one.
#pragma once

#include <array>
#include <map>

#include "sim/check/watch/races.hpp"
#include "sim/check/watch/shadow_memory.hpp"

namespace earsim::check {

/// An instruction of the program, ready to be followed.
struct Instruction {
  Effects effects;
  BufferId label = kNoBuffer;
};

class DataFlow {
 public:
  DataFlow(const ProgramMap& map, Log& log, Flaws& flaws, ShadowMemory& memory, Ordering& ordering,
           const Races& races, const Chip& chip);

  /// The footprint that the chip's next instruction is about to leave, as far as follow() needs it.
  Footprint foresee(const Effects& effects) const;
  void follow(const Instruction& instruction, const Footprint& footprint);
  /// The word of RAM that the last instruction stored to, or kDataWords.
  WordIndex last_store(const Instruction& instruction) const;

  // For the Skimmer.
  Cells flawed() const { return flawed_; }
  Cells pointers() const { return pointers_; }
  BufferId pointee(int cell) const { return cells_[cell].buffer; }
  void keep_only(Cells flawed, Cells pointers) {
    flawed_ &= flawed;
    pointers_ &= pointers;
  }

  /// The chip saves and restores `cc` around a handler.
  void interrupted() { saved_cc_.push_back(shadow_of(cfx::kCc)); }
  void returned();
  /// Reports unset registers that were stored and never loaded back: that was no saving.
  void finish();

 private:
  /// The first store of an unset register to a word.
  struct UnsetStore {
    Address pc = 0;
    std::uint64_t frame = 0;
    Cycles cycle = 0;
    bool loaded_back = false;
  };

  Shadow shadow_of(int cell) const {
    return {(pointers_ >> cell & 1) != 0 ? cells_[cell].buffer : kNoBuffer,
            (flawed_ >> cell & 1) != 0 ? cells_[cell].flaw : kNoFlaw};
  }
  void set_shadow(int cell, Shadow shadow);
  BufferId buffer_of(const Terms& terms) const;
  BufferId combine(const Terms& terms) const;

  void check_access(const Access& access, const Effects& effects, const Footprint& footprint);
  void check_device(const Access& access, Address address, const Effects& effects);
  void bad_access(const Access& access, WordIndex word, BufferId buffer);
  void follow_moves(const Effects& effects);
  void report_uses(const Effects& effects);
  bool is_used(int cell, const Effects& effects) const;
  void report_use(int cell);

  const ProgramMap& map_;
  Log& log_;
  Flaws& flaws_;
  ShadowMemory& memory_;
  Ordering& ordering_;
  const Races& races_;
  const Chip& chip_;
  const cfx::RegisterFile& registers_;

  Cells flawed_ = 0;
  Cells pointers_ = 0;
  std::array<Shadow, kCellCount> cells_{};  ///< each member counts only while its mask says so
  std::array<WordIndex, 2> stored_{};       ///< in X and Y; kDataWords if it is no RAM
  std::vector<Shadow> saved_cc_;
  std::map<WordIndex, UnsetStore> unset_stores_;
};

}  // namespace earsim::check
