// What a chip is made of. Cycle counts are of the CFX's clock unless they say otherwise.
#pragma once

#include <cstdint>

#include "isa/assembler/image.hpp"
#include "isa/hear/cost.hpp"

namespace earsim {

inline constexpr int kMaxStackDepth = 64;
/// Shared RAM has at most 64 banks.
inline constexpr Address kMinBankWords = kMaxSharedWords / 64;

struct CfxConfig {
  int macs = 2;              ///< with 1, an instruction with two products takes a cycle more
  int branch_cycles = 1;     ///< extra, for a jump, call, return or break that is taken
  int interrupt_cycles = 2;  ///< to enter a vector
  int call_depth = 16;       ///< at most kMaxStackDepth, as is loop_depth
  int loop_depth = 8;
};

/// Who waits when the CFX touches a bank that HEAR holds.
enum class Arbitration : std::uint8_t { kHearFirst, kCfxFirst };

struct MemoryConfig {
  MemoryWords words{4096, 4096, 4864, 14336};
  int program_wait = 0;                ///< extra cycles for every instruction
  int data_wait = 0;                   ///< for an instruction that accesses X or Y
  int shared_wait = 0;                 ///< on top of that, for shared RAM
  int device_wait = 1;                 ///< on top of that, for a device register
  Address bank_words = kMinBankWords;  ///< a power of two, kMinBankWords or more
  int ports = 1;                       ///< of a bank; with 2 there are no conflicts
  Arbitration arbitration = Arbitration::kHearFirst;
  int conflict_cycles = 1;
};

struct HearConfig {
  bool present = true;
  std::uint64_t clock_hz = 0;  ///< 0 for the CFX's
  int queue_depth = 4;         ///< chains launched and unfinished
  hear::Costs costs;
};

struct ChipConfig {
  std::uint64_t clock_hz = 2'560'000;
  CfxConfig cfx;
  MemoryConfig memory;
  HearConfig hear;
  Address fifo_depth = 2048;  ///< the largest ring
};

}  // namespace earsim
