// Synthetic sounds and corpora, at 16 kHz, for the tests of ann, wann, dhmm and scene.
#pragma once

#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"
#include "firmware/host/training/random.hpp"

namespace earsim::test::sounds {

using Words = std::vector<Word24>;

inline constexpr double kRate = 16000;

/// `value` takes the time in seconds, and gives a fraction of full scale.
Words sampled(double seconds, auto value) {
  Words words(static_cast<std::size_t>(seconds * kRate));
  for (std::size_t index = 0; index < words.size(); ++index) {
    words[index] = quantise(value(static_cast<double>(index) / kRate));
  }
  return words;
}

inline double sine(double hertz, double time) {
  return std::sin(2 * std::numbers::pi * hertz * time);
}

/// White noise through a one-pole low-pass filter; a pole of 0 leaves it white.
inline Words noise(double seconds, double level, double pole = 0, int seed = 1) {
  host::Random random(seed);
  double state = 0;
  return sampled(seconds,
                 [&](double) { return state = pole * state + level * random.uniform(-1, 1); });
}

/// A burst of noise that dies away, every `period` seconds, over a faint hiss.
inline Words clicks(double seconds, double period, int seed = 1) {
  host::Random random(seed);
  return sampled(seconds, [&](double time) {
    return (0.002 + 0.3 * std::exp(-60 * std::fmod(time, period))) * random.uniform(-1, 1);
  });
}

/// Three steady harmonics over a faint hiss.
inline Words chord(double seconds, double hertz, int seed = 1) {
  host::Random random(seed);
  return sampled(seconds, [&](double time) {
    return 0.1 * (sine(hertz, time) + sine(2 * hertz, time) + sine(5 * hertz, time)) +
           0.001 * random.uniform(-1, 1);
  });
}

inline host::Training empty_training(std::vector<std::string> labels, host::Parameters parameters) {
  host::Training training;
  training.labels = std::move(labels);
  training.parameters = std::move(parameters);
  return training;
}

inline void add_recording(host::Training& training, int label, Words words) {
  const std::string name = "take" + std::to_string(training.recordings.size());
  training.recordings.push_back({name, name, name, label, std::move(words)});
}

inline const host::ModelKind& kind(std::string_view name) {
  return host::find_model_kind(name, {});
}

inline std::unique_ptr<host::Model> load(std::string_view kind_name, std::string text) {
  return kind(kind_name).load({"my.model", std::move(text)}, std::nullopt);
}

}  // namespace earsim::test::sounds
