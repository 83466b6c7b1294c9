// Relative die area, in which the ezairo5900 platform is 1. Nothing is published about it: every
// coefficient is assumed, and serves to give each hardware setting a cost.
#pragma once

#include "sim/config/settings.hpp"

namespace earsim {

struct Area {
  double cfx = 0;
  double hear = 0;
  double program_memory = 0;
  double private_memory = 0;  ///< X and Y
  double shared_memory = 0;
  double system = 0;  ///< IOC, FIFO controller, interrupts and timer
  double analog = 0;

  double logic() const { return cfx + hear + system; }
  double memory() const { return program_memory + private_memory + shared_memory; }
  double total() const { return logic() + memory() + analog; }
};

void declare_area_settings(Settings& settings);

Area chip_area(const Settings& settings);

}  // namespace earsim
