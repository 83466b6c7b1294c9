// What `run` shares with the commands that run firmware with tools attached.
#pragma once

#include <string>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/run/simulate.hpp"

namespace earsim {

/// The options of any command that puts one recording through one design.
struct RunOptions {
  DesignOptions design;
  std::string audio = kDemoAudioPath;
  std::string engine;
  std::string json;
  std::string feedback;
  std::string events;

  /// DesignOptions, --audio, --feedback, --events, --engine and --json.
  Options options();
  /// Reads the files of --feedback and --events into `simulation`. Throws InputError.
  void add_wearer(const Design& resolved, SimulationOptions& simulation) const;
};

/// Prints what there is to say of the audio and of a failure, and gives the exit status.
ExitStatus conclude_run(const Outcome& outcome);

}  // namespace earsim
