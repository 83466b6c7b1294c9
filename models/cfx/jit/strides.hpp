// Finds the loops whose accesses can all be checked at once, before the first pass.
#pragma once

#include <optional>
#include <vector>

#include "models/cfx/jit/plan.hpp"

namespace earsim::cfx::jit {

/// A pointer that a loop uses for nothing but accesses of one space, and moves by constants.
struct Stride {
  int pointer = 0;
  Space space = Space::kX;
  std::int32_t step = 0;    ///< over one pass
  std::int32_t lowest = 0;  ///< of a pass's addresses, from the pointer as the pass begins
  std::int32_t highest = 0;
  std::vector<Address> instructions;  ///< that make the accesses
};

/// The body of such a loop, with its pointers held still.
struct Walk {
  std::vector<Stride> strides;
  /// For each instruction. The address of an access is its pointer, plus the access's own constant.
  std::vector<std::vector<MicroOp>> micro_ops;

  /// Moves every access on by a pass.
  void advance();
};

/// Nothing if the body has any other kind of access.
std::optional<Walk> find_walk(const Plan& plan, const Block& body);

}  // namespace earsim::cfx::jit
