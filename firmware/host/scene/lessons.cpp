#include "firmware/host/scene/lessons.hpp"

#include <algorithm>

#include "firmware/host/scene/levels.hpp"
#include "firmware/host/training/folds.hpp"

namespace earsim::host {
namespace {

constexpr std::size_t kScenesInARow = 3;
constexpr std::size_t kMadeUpFrames = 125;
constexpr std::size_t kMadeUpSamples = kMadeUpFrames * kSceneFrame;
/// After a change of scene, the window is taken to show the new one once most of it does.
constexpr std::size_t kSettlingFrames = 22;

int label_named(const std::vector<std::string>& labels, std::string_view name) {
  const auto found = std::ranges::find(labels, name);
  return found == labels.end() ? -1 : static_cast<int>(found - labels.begin());
}

}  // namespace

SceneRoles::SceneRoles(const std::vector<std::string>& labels)
    : speech(label_named(labels, "speech")),
      music(label_named(labels, "music")),
      car(label_named(labels, "car")) {}

std::vector<double> LessonMaker::targets_of(int label) const {
  std::vector<double> targets(training_.labels.size() + 1);
  targets[label] = 1;
  return targets;
}

Lesson LessonMaker::from_recording(std::size_t recording, std::span<const SceneStep> steps) const {
  Lesson lesson{folds_[recording], targets_of(training_.recordings[recording].label)};
  for (const SceneStep& step : steps) {
    lesson.vectors.append_range(step.features);
  }
  return lesson;
}

const Recording* LessonMaker::partner(int fold, const std::function<bool(int)>& wanted,
                                      Random& random) const {
  // First the class, so that one with many recordings comes up no more often than another.
  std::vector<std::vector<const Recording*>> by_class(training_.labels.size());
  for (std::size_t index = 0; index < folds_.size(); ++index) {
    const Recording& recording = training_.recordings[index];
    if ((folds_[index] == fold || folds_[index] == kAlwaysTrained) && wanted(recording.label)) {
      by_class[recording.label].push_back(&recording);
    }
  }
  std::erase_if(by_class, [](const auto& recordings) { return recordings.empty(); });
  if (by_class.empty()) return nullptr;
  const auto& recordings = by_class[random.below(by_class.size())];
  return recordings[random.below(recordings.size())];
}

/// Adds a second sound that leaves the class as it is.
void LessonMaker::add_background(int label, int fold, Sound& sound, Random& random) const {
  const auto add = [&](const std::function<bool(int)>& wanted, double least, double most) {
    if (const Recording* other = partner(fold, wanted, random)) {
      const Sound background = varied_excerpt(other->samples, sound.size(), random);
      mix(sound, background, random.uniform(least, most));
    }
  };
  const bool either = random.uniform() < 0.5;
  if (label == roles_.speech) {
    if (either) reverberate(sound, random);
    add([&](int other) { return roles_.is_noise(other); }, 23, 40);
  } else if (label == roles_.music && either) {
    // Few songs in a corpus have a voice that speaks more than it sings.
    add([&](int other) { return other == roles_.speech; }, 0, 10);
  } else if (label == roles_.music) {
    add([&](int other) { return other == roles_.car; }, 15, 35);
  } else if (label == roles_.car && either) {
    const Sound hum = engine_hum(sound.size(), random);
    mix(sound, hum, random.uniform(-6, 12));
  } else {
    add([&](int other) { return other == label || other == roles_.car; }, 0, 12);
  }
}

Sound LessonMaker::made_up_scene(const Recording& recording, Random& random, Lesson& lesson) const {
  lesson.targets = targets_of(recording.label);
  Sound sound = varied_excerpt(recording.samples, kMadeUpSamples, random);
  const double choice = random.uniform();
  const Recording* speech =
      partner(lesson.fold, [&](int label) { return label == roles_.speech; }, random);
  if (choice < 0.35 && roles_.is_noise(recording.label) && speech != nullptr) {
    const double ratio = random.uniform(-6, 16);
    mix(sound, varied_excerpt(speech->samples, kMadeUpSamples, random), -ratio);
    // The class passes from the noise to speech between -5 and 10 dB.
    lesson.targets[roles_.speech] = std::clamp((ratio + 5) / 15, 0.0, 1.0);
    lesson.targets[recording.label] -= lesson.targets[roles_.speech];
    lesson.targets.back() = 1;
  } else if (choice > 0.6) {
    add_background(recording.label, lesson.fold, sound, random);
  }
  return sound;
}

std::vector<Lesson> LessonMaker::made_up(std::size_t number) const {
  Random random(training_.seed, number + 1);
  const int fold = static_cast<int>(number % kSceneFolds);
  const int bits = random.uniform() < 0.5 ? 16 : kWordBits;
  std::vector<Lesson> lessons(kScenesInARow, Lesson{fold});
  std::vector<Word24> samples;
  for (Lesson& lesson : lessons) {
    // Noise comes up more often, since a third of it goes into speech in noise.
    const bool only_noise = random.uniform() < 0.2;
    const Recording* recording =
        partner(fold, [&](int label) { return !only_noise || roles_.is_noise(label); }, random);
    if (recording == nullptr) return {};
    const Sound sound = made_up_scene(*recording, random, lesson);
    append_samples(sound, random.uniform(-58, -16), bits, samples);
  }
  for (const SceneStep& step : scene_steps(samples)) {
    const std::size_t scene = step.frame / kMadeUpFrames;
    if (scene > 0 && step.frame % kMadeUpFrames < kSettlingFrames) continue;
    lessons[scene].vectors.append_range(step.features);
  }
  return lessons;
}

}  // namespace earsim::host
