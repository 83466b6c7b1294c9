#include "support/signals.hpp"

namespace earsim::test {

TEST_CASE("The default classifiers keep their accuracy on unseen recordings",
          "[classifier_accuracy]") {
  REQUIRE_SHARED();
  const auto [firmware, least] = GENERATE(
      table<std::string, double>({{"ann", 0.88}, {"wann", 0.88}, {"dhmm", 0.88}, {"scene", 0.93}}));
  const nlohmann::json json =
      earsim_json({"eval", firmware, "--corpus", shared_path("corpus/test")});
  CHECK(json["accuracy"]["frame"].get<double>() >= least);
  CHECK(json["stream"]["switch_seconds"]["median"].get<double>() < 1.5);
}

TEST_CASE("scene takes at most half of the paper's cycles", "[classifier_accuracy]") {
  const nlohmann::json cores = earsim_json({"run", "scene"})["cores"];
  CHECK(cores["cfx"]["load"].get<double>() + cores["hear"]["load"].get<double>() <= 0.167);
}

}  // namespace earsim::test
