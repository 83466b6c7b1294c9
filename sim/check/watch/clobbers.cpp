#include "sim/check/watch/clobbers.hpp"

#include <fmt/core.h>

namespace earsim::check {

void Clobbers::interrupted(const cfx::RegisterFile& registers) {
  interrupted_.push_back(level_);
  level_.changed = 0;
  level_.untouched = kRegisterCells;
  level_.at_entry = registers;
}

void Clobbers::returning(const cfx::RegisterFile& registers) {
  if (interrupted_.empty()) return;  // the chip faults
  Level& outer = interrupted_.back();
  for (int index = 0; index < cfx::kLatch; ++index) {
    const std::uint64_t difference = registers.held[index] ^ level_.at_entry.held[index];
    if (difference == 0 || index == cfx::kCc) continue;  // the chip restores cc
    for_each_cell(cells_of(index) & ~outer.changed, [&](int cell) {
      if ((difference & held_bits(cell)) == 0) return;
      outer.changed |= cell_bit(cell);
      // `flags` changes without being written.
      const bool written = (level_.untouched & cell_bit(cell)) == 0;
      outer.changes[cell] = {written ? level_.first_writes[cell] : log_.pc, log_.pc};
    });
  }
  level_ = outer;
  interrupted_.pop_back();
}

void Clobbers::attend(Cells reads, Cells writes) {
  for_each_cell(writes & level_.untouched, [&](int cell) { level_.first_writes[cell] = log_.pc; });
  level_.untouched &= ~writes;
  while ((reads & level_.changed) != 0) report(std::countr_zero(reads & level_.changed));
}

void Clobbers::report(int cell) {
  const int index = register_of(cell);
  level_.changed &= ~cells_of(index);
  const Change& change = level_.changes[cell];
  const Code reader{Space::kP, log_.pc};
  log_.add(Kind::kClobber, {Space::kP, change.written_at}, index, [&](Finding& finding) {
    finding.symbol = cfx::register_name(index);
    finding.message = fmt::format(
        "an interrupt handler changes {} and does not restore it, but the interrupted code still "
        "needs it{}",
        cfx::register_name(cell),
        cfx::is_accumulator(index) ? "; save all three parts of an accumulator" : "");
    log_.note(finding, {Space::kP, change.returned_at}, "the handler returns here");
    log_.note(finding, reader, fmt::format("'{}' reads it here", map_.routine(reader)));
  });
}

}  // namespace earsim::check
