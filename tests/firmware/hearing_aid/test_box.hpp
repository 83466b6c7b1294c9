// An acoustic test box for the hearing aid: synthesised sound in, measured sound out.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "models/chip.hpp"
#include "sim/audio/source.hpp"

namespace earsim::test::aid {

inline constexpr int kRate = 16000;
inline constexpr int kHop = 48;

/// Sound pressure at a time in seconds, as a fraction of full scale.
using Sound = std::function<double(double)>;

/// Of a sine of that level in dB SPL, on the default platform.
double amplitude_of(double level);
Sound tone(double hertz, double level);
/// Steady noise: equal tones 25 Hz apart, with seeded frequencies and phases, so that it can be
/// delayed by any time exactly.
Sound noise(double lowest_hertz, double highest_hertz, double level);

/// The sound at two microphones 12 mm apart, from that many degrees off straight ahead.
Recording at_microphones(const Sound& sound, double seconds, double degrees = 0);

struct Heard {
  std::vector<double> output;
  std::vector<int> programs;  ///< in each frame, as indices of firmware.program's choices

  std::span<const double> between(double start_seconds, double end_seconds) const;
  /// In dB SPL.
  double level(double start_seconds, double end_seconds) const;
};

/// Runs the aid with those values of its parameters. Throws if it faults or misses a deadline.
Heard wear(const std::vector<std::string>& parameters, const Recording& recording,
           const std::vector<ControlEvent>& controls = {});

ControlEvent press_at(double seconds);
ControlEvent volume_at(double seconds, int decibels);

}  // namespace earsim::test::aid
