// Registers that an interrupt handler changed. One is live, and so a finding, if the interrupted
// code reads it before writing it.
#pragma once

#include <array>
#include <vector>

#include "sim/check/watch/effects.hpp"
#include "sim/check/watch/log.hpp"

namespace earsim::check {

class Clobbers {
 public:
  Clobbers(const ProgramMap& map, Log& log) : map_(map), log_(log) {}

  /// Before an instruction.
  void follow(Cells reads, Cells writes) {
    if (((reads & level_.changed) | (writes & level_.untouched)) != 0) [[unlikely]] {
      attend(reads, writes);
    }
    level_.changed &= ~writes;
  }

  /// For the Skimmer: cells that must not be read, and cells whose first write is yet to be noted.
  Cells changed() const { return level_.changed; }
  Cells untouched() const { return level_.untouched; }
  void keep_only(Cells changed) { level_.changed &= changed; }

  /// A handler is running, and the value in the cell is the interrupted code's.
  bool is_only_kept(int cell) const { return (level_.untouched & cell_bit(cell)) != 0; }

  void interrupted(const cfx::RegisterFile& registers);
  /// Before the handler's last instruction.
  void returning(const cfx::RegisterFile& registers);

 private:
  struct Change {
    Address written_at = 0;  ///< first, in the handler
    Address returned_at = 0;
  };

  /// The main program, or one entry of a handler.
  struct Level {
    Cells changed = 0;    ///< by the handlers that interrupted this level
    Cells untouched = 0;  ///< by this level, if it is a handler
    std::array<Change, kXWord> changes;
    std::array<Address, kXWord> first_writes;
    cfx::RegisterFile at_entry;
  };

  void attend(Cells reads, Cells writes);
  void report(int cell);

  const ProgramMap& map_;
  Log& log_;
  Level level_{};
  std::vector<Level> interrupted_;
};

}  // namespace earsim::check
