// What the scene network learns from: the recordings as they are, and scenes made up from them.
#pragma once

#include <span>
#include <vector>

#include "firmware/host/scene/features.hpp"
#include "firmware/host/training/effects.hpp"

namespace earsim::host {

inline constexpr int kSceneFolds = 5;

/// The classes that the trainer knows by name. All but speech and music count as noise.
struct SceneRoles {
  explicit SceneRoles(const std::vector<std::string>& labels);
  bool is_noise(int label) const { return label != speech && label != music; }

  int speech;  ///< each is -1 if there is no such class
  int music;
  int car;
};

/// Feature vectors with one meaning.
struct Lesson {
  int fold = 0;  ///< of every recording that went into it, but for those that are always trained
  std::vector<double> targets;  ///< for each class, and for speech in noise
  std::vector<double> vectors;
  double weight = 1;
};

class LessonMaker {
 public:
  /// `folds` has one for each recording. Both must outlive this.
  LessonMaker(const Training& training, const std::vector<int>& folds)
      : training_(training), folds_(folds), roles_(training.labels) {}

  Lesson from_recording(std::size_t recording, std::span<const SceneStep> steps) const;

  /// Three scenes of four seconds, one after the other so that the network meets changes of scene.
  /// They depend only on the seed and on `number`.
  std::vector<Lesson> made_up(std::size_t number) const;

  /// A random recording, of a class that `wanted` accepts, that may join one from `fold`; if there
  /// is none, nothing.
  const Recording* partner(int fold, const std::function<bool(int)>& wanted, Random& random) const;

  const SceneRoles& roles() const { return roles_; }

 private:
  std::vector<double> targets_of(int label) const;
  Sound made_up_scene(const Recording& recording, Random& random, Lesson& lesson) const;
  void add_background(int label, int fold, Sound& sound, Random& random) const;

  const Training& training_;
  const std::vector<int>& folds_;
  SceneRoles roles_;
};

}  // namespace earsim::host
