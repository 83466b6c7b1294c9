// Ways to make a new sound from a recording, for a trainer that has few. All is at 16 kHz.
#pragma once

#include <vector>

#include "firmware/host/model_kind.hpp"
#include "firmware/host/training/random.hpp"

namespace earsim::host {

/// Each function below leaves it with an RMS of 1, or silent.
using Sound = std::vector<float>;

/// `length` samples from `start`, going round again if the recording ends.
Sound excerpt(Samples recording, std::size_t length, double start = 0, double speed = 1);

/// From a random place, up to 28% faster or slower, through a random tilt and two random peaks.
Sound varied_excerpt(Samples recording, std::size_t length, Random& random);

/// Adds `other`, `decibels` below `sound`.
void mix(Sound& sound, const Sound& other, double decibels);

/// As in a room with 0.15 to 0.6 s of reverberation.
void reverberate(Sound& sound, Random& random);

/// The harmonics of an engine whose speed drifts.
Sound engine_hum(std::size_t length, Random& random);

/// As a converter with that many bits delivers it, at an RMS of `decibels` from full scale.
void append_samples(const Sound& sound, double decibels, int bits, std::vector<Word24>& samples);

}  // namespace earsim::host
