#include "firmware/host/training/effects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace earsim::host {
namespace {

constexpr double kEffectRate = 16000;  ///< Hz
constexpr double kTurn = 2 * std::numbers::pi;

double amplitude(double decibels) { return std::pow(10, decibels / 20); }

void set_unit_power(Sound& sound) {
  double energy = 0;
  for (const float value : sound) energy += value * value;
  if (energy == 0) return;
  const auto scale = static_cast<float>(std::sqrt(sound.size() / energy));
  for (float& value : sound) value *= scale;
}

/// Coefficients over a0, which is 1.
struct EffectBiquad {
  double b0, b1, b2, a1, a2;
  double first = 0;
  double second = 0;

  double operator()(double input) {
    const double output = b0 * input + first;
    first = b1 * input + second - a1 * output;
    second = b2 * input - a2 * output;
    return output;
  }
};

/// Up to 9 dB either way, between 100 Hz and 4.5 kHz.
EffectBiquad random_peak(Random& random) {
  const double angle = kTurn * 100 * std::exp2(random.uniform(0, 5.5)) / kEffectRate;
  const double gain = amplitude(random.uniform(-9, 9) / 2);
  const double width = std::sin(angle) / 2 / random.uniform(0.5, 1.5);
  const double scale = 1 + width / gain;
  const double middle = -2 * std::cos(angle) / scale;
  return {(1 + width * gain) / scale, middle, (1 - width * gain) / scale, middle,
          (1 - width / gain) / scale};
}

}  // namespace

Sound excerpt(Samples recording, std::size_t length, double start, double speed) {
  Sound sound(length);
  if (recording.size() < 8) return sound;
  const auto period = static_cast<double>(recording.size() - 3);
  double position = std::fmod(start, period);
  for (float& value : sound) {
    // The cubic through four samples (Catmull-Rom).
    const auto index = static_cast<std::ptrdiff_t>(position);
    const auto part = static_cast<float>(position - index);
    const Word24* near = &recording[index];
    const float square = 2 * near[0] - 5 * near[1] + 4 * near[2] - near[3];
    const float cube = 3 * (near[1] - near[2]) + near[3] - near[0];
    value = near[1] + part / 2 * (near[2] - near[0] + part * (square + part * cube));
    position += speed;
    if (position >= period) position -= period;
  }
  set_unit_power(sound);
  return sound;
}

Sound varied_excerpt(Samples recording, std::size_t length, Random& random) {
  const double speed = std::exp(random.uniform(-0.25, 0.25));
  const double start = random.uniform(0, std::max(0.0, recording.size() - length * speed));
  Sound sound = excerpt(recording, length, start, speed);
  EffectBiquad tilt{1, random.uniform(-0.8, 0.5), 0, random.uniform(-0.8, 0), 0};
  EffectBiquad peak = random_peak(random);
  EffectBiquad other_peak = random_peak(random);
  // The offset keeps the filters out of denormal numbers, which are very slow, during silence.
  for (float& value : sound) value = other_peak(peak(tilt(value + 1e-30)));
  set_unit_power(sound);
  return sound;
}

void mix(Sound& sound, const Sound& other, double decibels) {
  const auto gain = static_cast<float>(amplitude(-decibels));
  for (std::size_t index = 0; index < sound.size(); ++index) sound[index] += gain * other[index];
  set_unit_power(sound);
}

void reverberate(Sound& sound, Random& random) {
  const double seconds = random.uniform(0.15, 0.6);
  Sound echoes(sound.size());
  for (int comb = 0; comb < 6; ++comb) {
    const auto delay = static_cast<std::size_t>(random.uniform(0.015, 0.05) * kEffectRate);
    const auto feedback = static_cast<float>(amplitude(-60 * (delay / kEffectRate) / seconds));
    Sound ringing(sound.size());
    for (std::size_t index = delay; index < sound.size(); ++index) {
      ringing[index] = feedback * (sound[index - delay] + ringing[index - delay]);
      echoes[index] += ringing[index];
    }
  }
  set_unit_power(echoes);
  mix(sound, echoes, random.uniform(0, 15));
}

Sound engine_hum(std::size_t length, Random& random) {
  constexpr std::size_t kCycle = 2048;
  std::vector<float> cycle(kCycle);
  const double fall = random.uniform(0.7, 2);
  for (int harmonic = 1; harmonic < 20; ++harmonic) {
    const double size = std::pow(harmonic, -fall) * std::exp(0.8 * random.normal());
    const double phase = random.uniform(0, kTurn);
    for (std::size_t index = 0; index < kCycle; ++index) {
      cycle[index] += size * std::sin(phase + kTurn * harmonic * index / kCycle);
    }
  }
  double step = random.uniform(20, 70) / kEffectRate * kCycle;
  double drift = 1;
  double position = 0;
  Sound sound(length);
  for (std::size_t index = 0; index < length; ++index) {
    if (index % static_cast<std::size_t>(kEffectRate) == 0) {
      drift = 1 + 0.04 * random.normal() / kEffectRate;
    }
    position += step *= drift;
    sound[index] = cycle[static_cast<std::size_t>(position) % kCycle];
  }
  set_unit_power(sound);
  return sound;
}

void append_samples(const Sound& sound, double decibels, int bits, std::vector<Word24>& samples) {
  const auto largest = static_cast<float>((1 << (bits - 1)) - 1);
  const auto gain = static_cast<float>(amplitude(decibels) * largest);
  for (const float value : sound) {
    const float limited = std::clamp(value * gain, -largest, largest);
    samples.push_back(static_cast<Word24>(limited + std::copysign(0.5F, limited))
                      << (kWordBits - bits));
  }
}

}  // namespace earsim::host
