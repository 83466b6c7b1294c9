// Where things lie in the address spaces. The platform sets how much of each RAM window is filled.
#pragma once

#include <cstdint>

#include "isa/fixed/word.hpp"

namespace earsim {

/// X and Y hold 24-bit data, P holds 32-bit instructions. All are addressed by word.
enum class Space : std::uint8_t { kX, kY, kP };

/// Private X RAM, Y RAM and program RAM each start at address 0 of their space.
inline constexpr Address kMaxPrivateWords = 0x4000;
inline constexpr Address kMaxProgramWords = 0x8000;

/// The rest of X space. HEAR, the FIFOs and the IOC reach only the shared RAM.
inline constexpr Address kSharedBase = 0x4000;
inline constexpr Address kMaxSharedWords = 0x4000;
inline constexpr Address kDeviceBase = 0x8000;
inline constexpr Address kExternalBase = 0xC000;
inline constexpr Address kAddressLimit = 0x10000;

inline constexpr int kFifoCount = 8;

/// HEAR sees each FIFO as two straight windows on its ring, so that a chain needs no patching as
/// the ring turns: word 0 is the oldest word, or the first free one.
inline constexpr Address kFifoViewBase = kAddressLimit;
inline constexpr Address kFifoViewWords = 0x4000;
constexpr Address fifo_read_view(int fifo) { return kFifoViewBase + 2 * fifo * kFifoViewWords; }
constexpr Address fifo_write_view(int fifo) { return fifo_read_view(fifo) + kFifoViewWords; }

/// The CFX starts at address 0, and enters interrupt N at address kFirstVector + N.
inline constexpr Address kFirstVector = 1;
inline constexpr int kInterruptCount = 16;

}  // namespace earsim
