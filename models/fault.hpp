#pragma once

#include <cstdint>
#include <string>

#include "isa/memory_map.hpp"

namespace earsim {

/// Something that firmware did and the chip cannot go on from. It ends the run.
struct Fault {
  enum class Kind : std::uint8_t {
    kIllegal,  ///< no instruction, no step of a chain, or a misuse of a device
    kBounds,   ///< an address with nothing behind it
    kStack,    ///< the call or loop stack
    kHang,     ///< no progress; the chip cannot tell, so whoever runs it does
  };
  Kind kind = Kind::kIllegal;
  std::string cause;
  Space space = Space::kP;  ///< kP for an instruction, kX for a step of a chain
  Address address = 0;      ///< of that instruction or step
  Cycles cycle = 0;
};

}  // namespace earsim
