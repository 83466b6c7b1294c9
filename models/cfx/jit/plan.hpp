// What is decided before any code is emitted: the blocks, and the registers to keep on the host.
#pragma once

#include <vector>

#include "models/cfx/translator.hpp"

namespace earsim::cfx::jit {

/// How many guest registers can live in host registers at once.
inline constexpr int kPinCount = 8;

/// Instructions that run one after another, all in one row of the profile. Blocks do not overlap.
struct Block {
  Address begin = 0;
  Address end = 0;  ///< equal to `begin` if that instruction is left to the interpreter
};

/// The guest registers that one row of the profile keeps in host registers.
struct Pins {
  std::vector<int> registers;
  std::uint32_t written = 0;  ///< those that the row may change, by guest register
};

struct Plan {
  std::vector<std::vector<MicroOp>> micro_ops;  ///< by address; empty if not translated
  std::vector<Block> blocks;                    ///< in order
  std::vector<Pins> pins;                       ///< by row
};

Plan make_plan(const TranslationTarget& target);

/// The flow that ends the micro-ops, or null.
const MicroOp* flow_of(const std::vector<MicroOp>& micro_ops);

}  // namespace earsim::cfx::jit
