// An instruction made ready for an engine or an analysis.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "isa/cfx/primitives.hpp"
#include "isa/cfx/table.hpp"

namespace earsim::cfx {

/// All parts of an instruction read before any writes. This gives the same effect one part after
/// another: it orders them, and where no order will do, sends a transfer through the latch.
std::vector<Part> sequence(std::vector<Part> parts);

/// The micro-ops of the parts, one part after another.
std::vector<MicroOp> record(std::span<const Part> parts);

/// Sets of registers, with bit N for register N. Implicit updates of `flags` are not in them.
struct RegisterUse {
  std::uint32_t read = 0;
  std::uint32_t written = 0;
};

RegisterUse register_use(std::span<const MicroOp> micro_ops);

/// The energy events of executing an instruction once, besides its fetch.
struct Work {
  std::uint8_t multiplies = 0;
  std::uint8_t alu_operations = 0;
  std::uint8_t address_updates = 0;
  std::array<std::uint8_t, 3> reads{};  ///< by Space
  std::array<std::uint8_t, 3> writes{};
};

Work work_of(std::span<const Part> parts);

}  // namespace earsim::cfx
