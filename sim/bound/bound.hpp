// Worst-case cycles of each function and chain, from the image alone. docs/timing.md has the rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/assembler/image.hpp"
#include "models/config.hpp"

namespace earsim::bound {

struct Bound {
  std::string name;
  bool is_chain = false;
  /// From a function's first instruction through its return, with what it calls, and without sleep
  /// or interrupts; from a chain's first step to its end. Nothing if there is an obstacle.
  std::optional<Cycles> cycles;
  Cycles without_conflicts = 0;
  std::string obstacle;  ///< with its place
};

/// The functions in the order of their addresses, then the chains.
std::vector<Bound> find_bounds(const ChipConfig& config, const Image& image);

}  // namespace earsim::bound
