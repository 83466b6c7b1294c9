#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "firmware/host/model_text/usual_range.hpp"
#include "firmware/host/network/back_propagation.hpp"
#include "firmware/host/scene/lessons.hpp"
#include "firmware/host/scene/levels.hpp"
#include "firmware/host/scene/scene.hpp"
#include "firmware/host/training/folds.hpp"
#include "firmware/host/training/parallel.hpp"

namespace earsim::host {
namespace {

constexpr std::array kScoredRatios = {-5, 0, 5, 10, 15};  ///< dB of speech over noise
/// Each lasts 12 s.
constexpr int kMadeUpRowsAMinute = 5;
/// The recordings as they are count this much, beside all that is made up from them.
constexpr double kPlainShare = 0.25;

/// Added to the logit of speech in noise, which is only a sixth of the lessons and would be
/// reported too rarely.
constexpr double kSpeechInNoiseBias = 0.75;

/// How often the output for speech in noise is on.
struct Detections {
  void add(const Reference& reference) {
    const std::vector<double>& values = reference.probes[kSpeechInNoiseProbe].values;
    on += std::accumulate(values.begin(), values.end(), 0.0);
    frames += values.size();
  }
  double percent() const { return 100 * on / std::max(frames, 1.0); }

  double on = 0;
  double frames = 0;
};

class SceneTrainer {
 public:
  explicit SceneTrainer(const Training& training)
      : training_(training),
        folds_(assign_folds(training, kSceneFolds)),
        maker_(training, folds_) {}

  TrainedModel train() {
    ModelWriter writer("scene", training_);
    training_.progress("measuring the recordings");
    add_recordings();
    training_.progress("making up scenes");
    add_made_up_scenes();
    training_.progress(
        fmt::format("fitting the network, and {} more to cross-validate", kSceneFolds));
    // The last has no fold of its own, and so learns from everything.
    parallel_for(fitted_.size(), training_.jobs,
                 [&](std::size_t fold) { fitted_[fold] = fit(fold); });

    std::vector<double> vectors;
    for (const Lesson& lesson : lessons_) {
      vectors.append_range(lesson.vectors);
    }
    UsualRange(vectors, kSceneFeatures).write(writer);
    const SceneClassifier& classifier = fitted_.back();
    writer.number("smoothing", classifier.smoothing_seconds);
    classifier.network.write(writer);
    TrainedModel model{writer.finish()};
    model.summary.push_back(fmt::format(
        "{}-{}-{} network, from {} vectors", kSceneFeatures, classifier.network.hidden.units(),
        classifier.network.output.units(), vectors.size() / kSceneFeatures));
    score_held_out(model);
    return model;
  }

 private:
  double setting(std::string_view name) const { return parameter(training_.parameters, name); }

  void add_recordings() {
    const std::vector<Recording>& recordings = training_.recordings;
    steps_.resize(recordings.size());
    parallel_for(recordings.size(), training_.jobs, [&](std::size_t index) {
      steps_[index] = scene_steps(recordings[index].samples);
    });
    std::vector<int> audible(training_.labels.size());
    for (std::size_t index = 0; index < recordings.size(); ++index) {
      lessons_.push_back(maker_.from_recording(index, steps_[index]));
      if (!lessons_.back().vectors.empty()) ++audible[recordings[index].label];
    }
    if (const auto none = std::ranges::find(audible, 0); none != audible.end()) {
      throw InputError({training_.labels[none - audible.begin()]},
                       "every recording of this class is silent or shorter than 32 ms; silence "
                       "needs no class, since this firmware reports it by itself");
    }
    for (std::size_t index = 0; index < recordings.size(); ++index) {
      lessons_[index].weight = kPlainShare / audible.size() / audible[recordings[index].label];
    }
  }

  void add_made_up_scenes() {
    std::vector<std::vector<Lesson>> rows(setting("made_up_minutes") * kMadeUpRowsAMinute);
    parallel_for(rows.size(), training_.jobs,
                 [&](std::size_t number) { rows[number] = maker_.made_up(number); });
    for (std::vector<Lesson>& row : rows) {
      for (Lesson& lesson : row) {
        lesson.weight = (1 - kPlainShare) / rows.size() / row.size();
        lessons_.push_back(std::move(lesson));
      }
    }
  }

  /// The network is empty if nothing lies outside the fold.
  SceneClassifier fit(std::size_t fold) const {
    std::vector<Example> examples;
    for (const Lesson& lesson : lessons_) {
      if (lesson.fold == static_cast<int>(fold)) continue;
      for (std::size_t first = 0; first < lesson.vectors.size(); first += kSceneFeatures) {
        examples.push_back({std::span(lesson.vectors).subspan(first, kSceneFeatures),
                            lesson.targets,
                            lesson.weight * kSceneFeatures / lesson.vectors.size()});
      }
    }
    if (examples.empty()) return {};
    Network network =
        fit_network(examples, {.activation = Activation::kRectifier,
                               .hidden = static_cast<int>(setting("hidden")),
                               .exclusive_outputs = static_cast<int>(training_.labels.size()),
                               .weight_decay = setting("weight_decay"),
                               .steps = 3000,
                               .batch = 128,
                               .seed = training_.seed});
    network.output.rows[training_.labels.size() * (network.output.inputs + 1)] +=
        kSpeechInNoiseBias;
    return {std::move(network), setting("smoothing")};
  }

  /// Mixes a held-out recording of speech with noise of its fold, at each ratio.
  void score_mixtures(std::size_t index, std::span<Detections> by_ratio) const {
    Random random(training_.seed, index);
    const auto is_noise = [&](int label) { return maker_.roles().is_noise(label); };
    const Recording* noise = maker_.partner(folds_[index], is_noise, random);
    if (noise == nullptr) return;
    const Samples speech = training_.recordings[index].samples;
    for (std::size_t ratio = 0; ratio < kScoredRatios.size(); ++ratio) {
      Sound sound = excerpt(speech, speech.size());
      mix(sound, excerpt(noise->samples, speech.size()), kScoredRatios[ratio]);
      std::vector<Word24> samples;
      append_samples(sound, -30, kWordBits, samples);
      by_ratio[ratio].add(
          fitted_[folds_[index]].reference(scene_steps(samples), samples.size() / kSceneFrame));
    }
  }

  void score_held_out(TrainedModel& model) const {
    ClassAccuracy accuracy(training_.labels.size());
    Detections unmixed;
    std::array<Detections, kScoredRatios.size()> by_ratio{};
    for (std::size_t index = 0; index < folds_.size(); ++index) {
      const int fold = folds_[index];
      if (fold == kAlwaysTrained || fitted_[fold].network.hidden.rows.empty()) continue;
      const Recording& recording = training_.recordings[index];
      const Reference reference =
          fitted_[fold].reference(steps_[index], recording.samples.size() / kSceneFrame);
      for (const int decision : reference.decisions) accuracy.add(recording.label, decision);
      unmixed.add(reference);
      if (recording.label == maker_.roles().speech) score_mixtures(index, by_ratio);
    }
    model.cross_validated = accuracy.mean();
    if (model.cross_validated) model.summary.push_back(held_out_line(*model.cross_validated));
    if (maker_.roles().speech < 0) {
      model.summary.emplace_back(
          "no class is named 'speech', so speech in noise is never reported");
    }
    if (by_ratio.front().frames == 0) return;
    std::string line = "speech in noise, on held-out recordings:";
    for (std::size_t ratio = 0; ratio < kScoredRatios.size(); ++ratio) {
      line += fmt::format(" {:.1f}% at {} dB,", by_ratio[ratio].percent(), kScoredRatios[ratio]);
    }
    model.summary.push_back(line + fmt::format(" {:.1f}% unmixed", unmixed.percent()));
  }

  const Training& training_;
  std::vector<int> folds_;
  LessonMaker maker_;
  std::vector<std::vector<SceneStep>> steps_;  ///< for each recording
  std::vector<Lesson> lessons_;                ///< first one for each recording
  std::array<SceneClassifier, kSceneFolds + 1> fitted_;
};

}  // namespace

TrainedModel train_scene(const Training& training) { return SceneTrainer(training).train(); }

}  // namespace earsim::host
