// Shared by `check` and `debug`, so that what one finds under jitter the other can reach.
#pragma once

#include "models/chip.hpp"
#include "sim/cli/command.hpp"

namespace earsim {

struct JitterOptions {
  static constexpr Jitter kUsualBounds{.hear_cycles = 64, .interrupt_cycles = 16};

  int seed = -1;  ///< negative for no jitter
  Jitter bounds = kUsualBounds;

  /// --jitter, --jitter-hear and --jitter-interrupt.
  Options options();
  /// Throws InputError.
  Jitter jitter() const;
};

}  // namespace earsim
