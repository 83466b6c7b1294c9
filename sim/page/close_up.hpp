// The parts of the page that need every instruction watched. They come from a second simulation,
// of the first frames alone, so that the run itself keeps its speed.
#pragma once

#include "sim/html/markup.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

struct CloseUp {
  Markup pipeline;
  Markup calls;
};

/// Simulates in a worker, and so leaves `audio` unread. This process must not have simulated yet.
CloseUp look_closely(const Design& design, const Image& image, AudioSource& audio,
                     const SimulationOptions& options);

}  // namespace earsim
