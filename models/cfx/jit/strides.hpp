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
  std::int64_t step = 0;    ///< over one pass
  std::int64_t lowest = 0;  ///< of a pass's addresses, from the pointer as the pass begins
  std::int64_t highest = 0;
  std::vector<Address> instructions;  ///< that make the accesses
};

/// Nothing if the body has any other kind of access.
std::optional<std::vector<Stride>> find_strides(const Plan& plan, const Block& body);

}  // namespace earsim::cfx::jit
