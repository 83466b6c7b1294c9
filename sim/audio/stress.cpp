#include "sim/audio/stress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>

#include "isa/text/input_error.hpp"

namespace earsim {
namespace {

constexpr double kStressSeconds = 2;

struct Instant {
  std::size_t sample;
  double share;  ///< of the signal's length, 0 to 1
  double rate;   ///< Hz
  double noise;  ///< even from -1 to 1

  double seconds() const { return static_cast<double>(sample) / rate; }
};

struct StressSignal {
  std::string_view name;
  double (*value)(const Instant&);  ///< as a fraction of full scale
};

double turns_sine(double turns) { return std::sin(2 * std::numbers::pi * turns); }

/// Rises from 20 Hz to half the sample rate, by equal ratios in equal times.
double tone_sweep(const Instant& now) {
  constexpr double kLowestHz = 20;
  if (now.sample == 0) return 0;
  const double growth = std::log(now.rate / 2 / kLowestHz) * now.share;
  return turns_sine(kLowestHz * now.seconds() * std::expm1(growth) / growth);
}

/// A prime apart, so that they meet every place in a frame, and of either sign in turn.
double impulses(const Instant& now) {
  constexpr std::size_t kSpacing = 997;
  if (now.sample % kSpacing != 0) return 0;
  return now.sample / kSpacing % 2 == 0 ? 1 : -1;
}

constexpr std::array<StressSignal, 9> kStressSignals = {{
    {"silence", [](const Instant&) { return 0.0; }},
    {"full_scale", [](const Instant& now) { return now.sample % 32 < 16 ? 1.0 : -1.0; }},
    {"nyquist", [](const Instant& now) { return now.sample % 2 == 0 ? 1.0 : -1.0; }},
    {"dc", [](const Instant& now) { return now.share < 0.5 ? 1.0 : -1.0; }},
    {"impulses", impulses},
    {"sweep", tone_sweep},
    // Down through every bit of a word, and a little beyond.
    {"fade", [](const Instant& now) { return now.noise * std::exp2(-25 * now.share); }},
    {"noise", [](const Instant& now) { return now.noise; }},
    {"bursts",
     [](const Instant& now) { return turns_sine(2 * now.seconds()) < 0 ? now.noise : 0; }},
}};

}  // namespace

std::vector<std::string> stress_signal_names() {
  std::vector<std::string> names;
  names.reserve(kStressSignals.size());
  for (const StressSignal& signal : kStressSignals) {
    names.push_back(fmt::format("{}{}", kStressPrefix, signal.name));
  }
  return names;
}

Recording stress_signal(const std::string& name, const AudioRequest& request) {
  const std::vector<std::string> names = stress_signal_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError({name},
                     fmt::format("there is no such signal; they are {}", fmt::join(names, ", ")));
  }
  const StressSignal& signal = kStressSignals[found - names.begin()];
  const std::size_t samples = std::max(
      static_cast<std::size_t>(kStressSeconds * request.sample_rate), 4 * request.least_samples);
  std::mt19937 random;
  std::vector<Word24> words;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const Instant now{sample, static_cast<double>(sample) / static_cast<double>(samples),
                      static_cast<double>(request.sample_rate),
                      to_real(wrap_word(static_cast<std::int64_t>(random())))};
    words.insert(words.end(), request.channels, quantise(signal.value(now)));
  }
  return make_recording(name, std::move(words), request.sample_rate, request.channels);
}

}  // namespace earsim
