// Where in RAM the operands of a HEAR step lie, also for a step that has not begun.
#pragma once

#include <optional>

#include "isa/hear/chain.hpp"
#include "models/chip.hpp"
#include "models/fifo/ring.hpp"

namespace earsim::check {

/// A window on a FIFO, as fifo_read_view() and fifo_write_view() give them.
struct FifoView {
  int fifo = 0;
  bool of_free_words = false;
  Address offset = 0;
};

inline std::optional<FifoView> fifo_view_at(Address address) {
  const Address view = (address - kFifoViewBase) / kFifoViewWords;
  if (address < kFifoViewBase || view / 2 >= kFifoCount) return std::nullopt;
  return FifoView{static_cast<int>(view / 2), view % 2 == 1, address % kFifoViewWords};
}

/// Calls `action` with each run of words that the operand really touches: not those that a stride
/// passes over. An operand that HEAR will refuse has none.
template <typename Action>
void for_each_extent(const hear::Step& step, const hear::Operand& operand, const Chip& chip,
                     Action action) {
  std::array<Extent, 2> runs{{{operand.address, operand.words}}};
  if (const auto view = fifo_view_at(operand.address)) {
    const FifoState fifo = chip.fifo(view->fifo);
    if (fifo.size == 0 || view->offset + operand.words > fifo.size) return;
    const Address index = (view->offset + (view->of_free_words ? fifo.level : 0)) % fifo.size;
    runs = ring_extents(fifo, ring_address(fifo, index), operand.words);
  } else if (operand.address < kSharedBase ||
             operand.address - kSharedBase + operand.words > chip.shared_ram().size()) {
    return;
  }
  const Address stride = operand.field == hear::kInput ? step.fields[hear::kStride] : 1;
  Address next = 0;
  for (const Extent& run : runs) {
    if (stride <= 1 && run.words > 0) action(run);
    if (stride <= 1) continue;
    for (; next < run.words; next += stride) action(Extent{run.address + next, 1});
    next -= run.words;
  }
}

}  // namespace earsim::check
