// Runs a small program on the whole chip, in a worker, and writes down what happened.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/chip.hpp"
#include "random_code.hpp"

namespace earsim::test {

struct ChipRun {
  /// Assembly, which may use the macro `set register, value`.
  std::string source;
  ChipConfig config = default_config();
  /// Its audio and observers are filled in.
  RunSetup setup;
  std::vector<Word24> input;
  /// Those of Observer::kCalls, kInstructions and kTrail that are wanted.
  unsigned watches = 0;

  static ChipConfig default_config();

  Image image() const;
  /// A line for each event, as "cycle what details", and then the final state and counts.
  std::string log_in_this_process(const Image& image, Engine engine) const;
  /// The same, from a worker, since SystemC elaborates once.
  std::string log(Engine engine) const;
  /// The same, after checking that both engines give it.
  std::string log() const;
};

/// With random costs, arbitration and clock of HEAR.
ChipConfig random_chip(RandomCode& random);

/// Samples 1, 2, 3 and so on.
std::vector<Word24> ramp(int samples);

}  // namespace earsim::test
