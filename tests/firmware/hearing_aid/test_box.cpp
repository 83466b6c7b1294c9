#include "firmware/hearing_aid/test_box.hpp"

#include <cmath>
#include <numbers>
#include <numeric>
#include <sstream>
#include <stdexcept>

#include "firmware/host/training/random.hpp"
#include "sim/audio/travel.hpp"
#include "sim/host/workers.hpp"
#include "sim/run/simulate.hpp"
#include "support/firmware_run.hpp"

namespace earsim::test::aid {
namespace {

constexpr double kFullScaleLevel = 110;
constexpr double kTurn = 2 * std::numbers::pi;

std::size_t sample_at(double seconds) { return std::llround(seconds * kRate); }

}  // namespace

double amplitude_of(double level) { return std::pow(10, (level - kFullScaleLevel) / 20); }

Sound tone(double hertz, double level) {
  return [=, amplitude = amplitude_of(level)](double time) {
    return amplitude * std::sin(kTurn * hertz * time);
  };
}

Sound noise(double lowest_hertz, double highest_hertz, double level) {
  constexpr double kStep = 25;
  const auto count = static_cast<int>((highest_hertz - lowest_hertz) / kStep);
  host::Random random(1);
  std::vector<double> terms;
  for (int i = 0; i < count; ++i) {
    terms.push_back(kTurn * (lowest_hertz + kStep * (i + random.uniform())));
    terms.push_back(kTurn * random.uniform());
  }
  return [=, amplitude = amplitude_of(level) / std::sqrt(count)](double time) {
    double sum = 0;
    const double* term = terms.data();
    for (int i = 0; i < count; ++i) sum += std::sin(term[2 * i] * time + term[2 * i + 1]);
    return amplitude * sum;
  };
}

Recording at_microphones(const Sound& sound, double seconds, double degrees) {
  const double lag = 0.012 / kSpeedOfSound * std::cos(kTurn * degrees / 360);
  std::vector<Word24> words;
  for (std::size_t sample = 0; sample < sample_at(seconds); ++sample) {
    const double time = static_cast<double>(sample) / kRate;
    words.push_back(quantise(sound(time)));
    words.push_back(quantise(sound(time - lag)));
  }
  return make_recording("the test box", std::move(words), kRate, 2);
}

std::span<const double> Heard::between(double start_seconds, double end_seconds) const {
  if (sample_at(end_seconds) > output.size()) throw std::out_of_range("the output is shorter");
  return {output.data() + sample_at(start_seconds), output.data() + sample_at(end_seconds)};
}

double Heard::level(double start_seconds, double end_seconds) const {
  const std::span<const double> part = between(start_seconds, end_seconds);
  const double energy = std::inner_product(part.begin(), part.end(), part.begin(), 0.0);
  return kFullScaleLevel + 10 * std::log10(2 * energy / static_cast<double>(part.size()));
}

Heard wear(const std::vector<std::string>& parameters, const Recording& recording,
           const std::vector<ControlEvent>& controls) {
  std::vector<std::string> settings = parameters;
  for (std::string& setting : settings) setting.insert(0, "firmware.");
  const Design design = resolve(request_for("hearing_aid", settings));
  const Image image = assemble(assembly_input(design));
  std::istringstream lines(in_worker([&] {
    std::ostringstream text;
    SimulationOptions options{.controls = controls};
    options.on_probe = [&](const Mark& mark, std::span<const Word24> words) {
      if (mark.name == "program") text << "p " << words[0] << '\n';
    };
    options.on_output = [&](std::span<const Word24> words) {
      for (const Word24 word : words) text << "o " << word << '\n';
    };
    const Outcome outcome = simulate(design, image, *play(recording), options);
    if (outcome.failed()) throw std::runtime_error(outcome.failure);
    return text.str();
  }));
  Heard heard;
  char kind = 0;
  for (Word24 word = 0; lines >> kind >> word;) {
    if (kind == 'p') heard.programs.push_back(word);
    if (kind == 'o') heard.output.push_back(to_real(word));
  }
  return heard;
}

ControlEvent press_at(double seconds) { return {sample_at(seconds), ControlEvent::Kind::kButton}; }

ControlEvent volume_at(double seconds, int decibels) {
  return {sample_at(seconds), ControlEvent::Kind::kVolume, decibels};
}

}  // namespace earsim::test::aid
