#include <algorithm>
#include <cmath>

#include "firmware/host/decision.hpp"
#include "firmware/host/model_text/usual_range.hpp"
#include "firmware/host/scene/levels.hpp"
#include "firmware/host/scene/scene.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

constexpr double kSceneBlockSeconds = kSceneBlockFrames * kSceneFrame / 16000.0;
/// Logits are limited to this, so that a long certainty does not delay the next switch.
constexpr double kLargestEvidence = 4;
constexpr double kLongestSmoothing = 60;

void smooth_scores(std::span<double> scores, std::span<const double> logits, double gain,
                   Arithmetic arithmetic) {
  const std::size_t classes = logits.size() - 1;
  const double best = std::ranges::max(logits.first(classes));
  for (std::size_t output = 0; output < logits.size(); ++output) {
    const double evidence = std::clamp(logits[output] - (output < classes ? best : 0),
                                       -kLargestEvidence, kLargestEvidence);
    scores[output] =
        stored(scores[output] + gain * (evidence - scores[output]), kFeatureBits, arithmetic);
  }
}

class SceneModel : public Model {
 public:
  explicit SceneModel(ModelReader reader) : facts_(reader.facts()), usual_(reader, kSceneFeatures) {
    classifier_.smoothing_seconds = reader.number("smoothing", 0, kLongestSmoothing);
    classifier_.network =
        read_network(reader, Activation::kRectifier, kSceneFeatures, facts_.labels.size() + 1);
    reader.finish();
    facts_.preferred["smoothing"] = classifier_.smoothing_seconds;
  }

  const ModelFacts& facts() const override { return facts_; }

  ModelData data(const Parameters& parameters) const override {
    ModelData data = classifier_.network.data();
    data.constants["SCENE_GAIN"] = configured(parameters).smoothing_gain();
    return data;
  }

  std::optional<Reference> reference(Samples samples, const Parameters& parameters,
                                     Arithmetic arithmetic) const override {
    return configured(parameters)
        .reference(scene_steps(samples, arithmetic), samples.size() / kSceneFrame, arithmetic);
  }

  std::optional<std::string> unfamiliar(Samples samples, const Parameters&) const override {
    std::vector<double> vectors;
    for (const SceneStep& step : scene_steps(samples)) {
      std::ranges::copy(step.features, std::back_inserter(vectors));
    }
    return usual_.unfamiliar(vectors, scene_feature_name);
  }

 private:
  /// Firmware that embeds the classifier need not declare the parameter.
  SceneClassifier configured(const Parameters& parameters) const {
    const auto found = parameters.find("smoothing");
    return found == parameters.end() ? classifier_
                                     : SceneClassifier{classifier_.network, found->second};
  }

  ModelFacts facts_;
  UsualRange usual_;
  SceneClassifier classifier_;
};

}  // namespace

Word24 SceneClassifier::smoothing_gain() const {
  return quantise(1 - std::exp(-kSceneBlockSeconds / std::abs(smoothing_seconds)));
}

Reference SceneClassifier::reference(std::span<const SceneStep> steps, std::size_t frames,
                                     Arithmetic arithmetic) const {
  const std::size_t classes = network.output.units() - 1;
  Reference reference{{{"features", kSceneFeatures}, {"scores", classes + 1}, {"speech_in_noise"}}};
  std::vector<double> features(kSceneFeatures);
  std::vector<double> scores(classes + 1);
  int decision = kUndecided;
  auto step = steps.begin();
  for (std::size_t frame = 0; frame < frames; ++frame) {
    if (step != steps.end() && step->frame == frame) {
      if (step->event == SceneStep::Event::kSilence) {
        std::ranges::fill(scores, 0);
        decision = kSilence;
      } else {
        features = step->features;
        smooth_scores(scores, network.apply(features, arithmetic), to_real(smoothing_gain()),
                      arithmetic);
        decision = index_of_largest(std::span(scores).first(classes));
      }
      ++step;
    }
    std::ranges::copy(features, std::back_inserter(reference.probes[0].values));
    std::ranges::copy(scores, std::back_inserter(reference.probes[1].values));
    reference.probes[kSpeechInNoiseProbe].values.push_back(scores.back() > 0 ? 1 : 0);
    reference.decisions.push_back(decision);
  }
  return reference;
}

ModelKind scene_kind() {
  return {.name = "scene",
          .load = [](const File& file, const std::optional<File>&) -> std::unique_ptr<Model> {
            return std::make_unique<SceneModel>(ModelReader(file, "scene"));
          },
          .train = train_scene};
}

}  // namespace earsim::host
