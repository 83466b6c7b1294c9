// What is debugged. Every file is read or opened once, so each replay sees the same input.
#pragma once

#include <memory>
#include <string>

#include "sim/run/simulate.hpp"

namespace earsim::debug {

struct TargetRequest {
  DesignRequest design;
  std::string audio;
  std::string feedback;
  std::string events;
  int jitter_seed = -1;  ///< negative for none
};

struct Target {
  Design design;
  Image image;
  /// Only workers read it, each from its own copy of this unread state.
  std::unique_ptr<AudioSource> audio;
  SimulationOptions simulation;
};

}  // namespace earsim::debug
