#include <algorithm>
#include <cmath>
#include <utility>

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

class SceneReference : public ReferenceStream {
 public:
  SceneReference(SceneClassifier classifier, Arithmetic arithmetic)
      : classifier_(std::move(classifier)), arithmetic_(arithmetic) {}

  Reference hear(Samples samples, Piece) override {
    const std::vector<SceneStep> steps = listener_->hear(samples);
    return follow(steps, listener_->frames_heard());
  }

  /// Goes on to the frame `end`, taking the steps on the way.
  Reference follow(std::span<const SceneStep> steps, std::size_t end) {
    Reference reference{
        {{"features", kSceneFeatures}, {"scores", scores_.size()}, {"speech_in_noise"}}};
    for (auto step = steps.begin(); frame_ < end; ++frame_) {
      if (step != steps.end() && step->frame == frame_) take(*step++);
      reference.probes[0].append(features_);
      reference.probes[1].append(scores_);
      reference.probes[kSpeechInNoiseProbe].values.push_back(scores_.back() > 0 ? 1 : 0);
      reference.decisions.push_back(decision_);
    }
    return reference;
  }

 private:
  void take(const SceneStep& step) {
    if (step.event == SceneStep::Event::kSilence) {
      std::ranges::fill(scores_, 0);
      decision_ = kSilence;
      return;
    }
    features_ = step.features;
    smooth_scores(scores_, classifier_.network.apply(features_, arithmetic_),
                  to_real(classifier_.smoothing_gain()), arithmetic_);
    decision_ = index_of_largest(std::span(scores_).first(scores_.size() - 1));
  }

  SceneClassifier classifier_;
  Arithmetic arithmetic_;
  std::unique_ptr<SceneListener> listener_ = scene_listener(arithmetic_);
  std::size_t frame_ = 0;
  std::vector<double> features_ = std::vector<double>(kSceneFeatures);
  std::vector<double> scores_ = std::vector<double>(classifier_.network.output.units());
  int decision_ = kUndecided;
};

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

  std::unique_ptr<ReferenceStream> reference_stream(const Parameters& parameters,
                                                    Arithmetic arithmetic) const override {
    return std::make_unique<SceneReference>(configured(parameters), arithmetic);
  }

  std::optional<std::string> unfamiliar(Samples samples, const Parameters&) const override {
    std::vector<double> vectors;
    for (const SceneStep& step : scene_steps(samples)) {
      vectors.append_range(step.features);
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

Reference SceneClassifier::reference(std::span<const SceneStep> steps, std::size_t frames) const {
  return SceneReference(*this, Arithmetic::kFloating).follow(steps, frames);
}

ModelKind scene_kind() {
  return {.name = "scene",
          .load = [](const File& file, const std::optional<File>&) -> std::unique_ptr<Model> {
            return std::make_unique<SceneModel>(ModelReader(file, "scene"));
          },
          .train = train_scene};
}

}  // namespace earsim::host
