// Generated audio files, and the program's JSON, for end-to-end tests.
#pragma once

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <numbers>
#include <string>
#include <vector>

#include "firmware/host/training/random.hpp"
#include "sim/audio/writer.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim::test {

/// A fraction of full scale, from the time in seconds. It is called for each sample in turn.
using Signal = std::function<double(double)>;

inline Signal tone_signal(double hertz, double amplitude) {
  return [=](double time) { return amplitude * std::sin(2 * std::numbers::pi * hertz * time); };
}

/// Noise through one pole: white at 0, dull towards 1, bright towards -1.
inline Signal noise_signal(std::uint64_t seed, double pole = 0) {
  return [random = host::Random(seed), pole, state = 0.0](double) mutable {
    return state = pole * state + 0.02 * random.normal();
  };
}

/// Writes a mono file, making any folders in its name, and returns its path.
inline std::string write_signal(const TemporaryFolder& folder, const std::string& name,
                                double seconds, const Signal& signal, int rate = 16000) {
  std::vector<Word24> words(std::lround(seconds * rate));
  for (std::size_t index = 0; index < words.size(); ++index) {
    words[index] = quantise(signal(static_cast<double>(index) / rate));
  }
  std::string path = folder.write(name, "");
  AudioWriter writer(path, rate, 1);
  writer.write(words);
  writer.commit();
  return path;
}

/// Runs the program with `--json -`, and requires that exit status.
inline nlohmann::json earsim_json(std::vector<std::string> arguments, int status = 0) {
  arguments.insert(arguments.end(), {"--json", "-"});
  const ProcessResult result = run_earsim(arguments);
  INFO(result.errors);
  REQUIRE(result.status == status);
  return nlohmann::json::parse(result.output);
}

/// Checks for exit status 2, no output, and one line that holds `message`.
inline void check_refused(const std::vector<std::string>& arguments, const std::string& message) {
  const ProcessResult result = run_earsim(arguments);
  INFO(shell_line(arguments));
  CHECK(result.status == 2);
  CHECK(result.output.empty());
  CHECK_THAT(result.errors, ContainsText(message));
  CHECK(result.errors.find('\n') == result.errors.size() - 1);
}

}  // namespace earsim::test
