#include "chip_run.hpp"

#include <numeric>

#include "sim/host/workers.hpp"
#include "support/catch.hpp"

namespace earsim::test {

std::string ChipRun::log(Engine engine) const {
  const Image assembled = image();
  return in_worker([&] { return log_in_this_process(assembled, engine); });
}

std::string ChipRun::log() const {
  std::string interpreted = log(Engine::kInterpreter);
  const bool engines_agree = log(Engine::kJit) == interpreted;
  CHECK(engines_agree);
  CHECK_THAT(interpreted, !ContainsText("rows disagree"));
  return interpreted;
}

std::vector<Word24> ramp(int samples) {
  std::vector<Word24> words(samples);
  std::ranges::iota(words, 1);
  return words;
}

}  // namespace earsim::test
