// What all blocks of one chip share.
#pragma once

#include <optional>
#include <utility>

#include "models/chip.hpp"
#include "models/system/agenda.hpp"
#include "models/system/clock.hpp"
#include "models/system/wires.hpp"

namespace earsim {

struct Context {
  Context(const ChipConfig& config, RunSetup run_setup)
      : config(config),
        setup(std::move(run_setup)),
        clock(config.clock_hz),
        observers(setup.observers) {}

  /// Ends the run. No alarm rings after this.
  void finish(Cycles cycle, std::optional<Fault> cause = std::nullopt) {
    if (end) return;
    end = cycle;
    fault = std::move(cause);
    // Not an immediate notification, which only a process may make: an observer's start() is none.
    disturbed.notify(sc_core::SC_ZERO_TIME);
  }

  const ChipConfig config;
  const RunSetup setup;
  const Clock clock;
  const Observers observers;

  Agenda agenda;
  InterruptLines lines;
  Banks banks;
  SleepMeter sleep;

  std::optional<Cycles> end;
  std::optional<Fault> fault;
  /// Something outside the chip has changed it, so its thread must look again.
  sc_core::sc_event disturbed;
  sc_core::sc_event finished;
};

}  // namespace earsim
