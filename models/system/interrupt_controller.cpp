#include "models/system/interrupt_controller.hpp"

#include <bit>

namespace earsim {

void InterruptController::raise(int line, Cycles cycle) {
  context_.lines.pending |= 1U << line;
  for (Observer* observer : context_.observers.activity) observer->raised(line, cycle);
}

Word24 InterruptController::value(Address offset, Cycles /*cycle*/) const {
  if (offset == kIrqRaise) return 0;
  return static_cast<Word24>(offset == kIrqEnable ? context_.lines.enabled
                                                  : context_.lines.pending);
}

void InterruptController::write(Address offset, Word24 word, Cycles cycle) {
  std::uint32_t lines = word & ((1U << kInterruptCount) - 1);
  if (offset == kIrqEnable) {
    context_.lines.enabled = lines;
  } else if (offset == kIrqPending) {
    context_.lines.pending &= ~lines;
  } else {
    for (; lines != 0; lines &= lines - 1) raise(std::countr_zero(lines), cycle);
  }
}

}  // namespace earsim
