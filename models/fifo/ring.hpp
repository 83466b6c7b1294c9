// Where a FIFO's words lie.
#pragma once

#include <algorithm>
#include <array>

#include "models/chip.hpp"

namespace earsim {

/// The address of the word `index` places after the oldest; `index` is at most the size.
inline Address ring_address(const FifoState& fifo, Address index) {
  const Address offset = fifo.oldest + index;
  return fifo.start + (offset >= fifo.size ? offset - fifo.size : offset);
}

/// `words` words from `address` on, around the ring: the second extent is what wraps, often
/// nothing.
inline std::array<Extent, 2> ring_extents(const FifoState& fifo, Address address, Address words) {
  const Address straight = std::min(words, fifo.start + fifo.size - address);
  return {{{address, straight}, {fifo.start, words - straight}}};
}

}  // namespace earsim
