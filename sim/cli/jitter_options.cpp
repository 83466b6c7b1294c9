#include "sim/cli/jitter_options.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace earsim {

Options JitterOptions::options() {
  return {{"--jitter", &seed, "SEED", "Delay HEAR and interrupts at random"},
          {"--jitter-hear", &bounds.hear_cycles, "N", "The most cycles added to a step (64)"},
          {"--jitter-interrupt", &bounds.interrupt_cycles, "N",
           "The most cycles added to an interrupt (16)"}};
}

Jitter JitterOptions::jitter() const {
  constexpr int kMostJitterCycles = 1'000'000;
  if (std::max(bounds.hear_cycles, bounds.interrupt_cycles) > kMostJitterCycles) {
    throw InputError({"--jitter"}, fmt::format("a bound is at most {} cycles", kMostJitterCycles));
  }
  if (seed >= 0) {
    return {static_cast<std::uint64_t>(seed), bounds.hear_cycles, bounds.interrupt_cycles};
  }
  if (bounds.hear_cycles != kUsualBounds.hear_cycles ||
      bounds.interrupt_cycles != kUsualBounds.interrupt_cycles) {
    throw InputError({"--jitter"}, "give a seed, or the bounds of the jitter have no effect");
  }
  return {};
}

}  // namespace earsim
