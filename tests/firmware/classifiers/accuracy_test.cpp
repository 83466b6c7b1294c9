#include "firmware/host/training/folds.hpp"
#include "sim/eval/corpus.hpp"
#include "support/firmware_run.hpp"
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

TEST_CASE("Fixed point costs the classifiers at most half a point", "[classifier_accuracy]") {
  REQUIRE_SHARED();
  const std::string firmware = GENERATE("ann", "wann", "dhmm", "scene");
  const Design design = resolve(request_for(firmware, {}));
  host::ClassAccuracy fixed(design.labels.size());
  host::ClassAccuracy floating(design.labels.size());
  for (const Clip& clip : list_corpus(shared_path("corpus/test"), design.labels).clips) {
    const std::vector<Word24> words = read_recording(clip.path, {}).words;
    const auto count = [&](host::Arithmetic arithmetic, host::ClassAccuracy& accuracy) {
      const host::Reference reference =
          design.model->reference(words, firmware_parameters(design.settings), arithmetic).value();
      for (const int decision : reference.decisions) accuracy.add(clip.label, decision);
    };
    count(host::Arithmetic::kFixed, fixed);
    count(host::Arithmetic::kFloating, floating);
  }
  INFO(firmware);
  CHECK_THAT(fixed.mean().value(), Catch::Matchers::WithinAbs(floating.mean().value(), 0.005));
}

TEST_CASE("scene takes at most half of the paper's cycles", "[classifier_accuracy]") {
  const nlohmann::json cores = earsim_json({"run", "scene"})["cores"];
  CHECK(cores["cfx"]["load"].get<double>() + cores["hear"]["load"].get<double>() <= 0.167);
}

}  // namespace earsim::test
