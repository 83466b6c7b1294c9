// What a sweep is asked: from a study file, the command line, or both.
#pragma once

#include <string>
#include <vector>

#include "sim/run/design.hpp"
#include "sim/sweep/figures.hpp"

namespace earsim {

inline constexpr int kStudyFormat = 1;
inline constexpr std::size_t kMostPoints = 100'000;

/// A setting to vary; or "firmware", "platform" or "model".
struct Axis {
  std::string key;
  /// Values, and ranges: "A..B", "A..B:STEP" or "A..B:xFACTOR".
  std::vector<std::string> items;
  Place place;
};

/// Choices that belong together. Each variant is tried at every point of the axes.
struct Variant {
  std::string name;
  std::vector<Assignment> choices;  ///< with the keys that an Axis may have
};

/// A setting whose lowest passing value is to be found at each point.
struct Search {
  std::string key;
  Place place;
};

struct Study {
  std::string description;
  DesignRequest base;
  Place platform_place{"--platform"};  ///< where the platform of `base` is named
  std::string audio;                   ///< for cycles and power; else the corpus's clips, joined
  std::string corpus;                  ///< for accuracy
  std::string train_corpus;            ///< if given, every point's model is trained on it
  std::vector<std::string> classes;    ///< to train for; else each firmware picks as `train` does
  bool allow_training_audio = false;
  std::vector<Variant> variants;
  std::vector<Axis> axes;
  int samples = 0;  ///< random points of the axes; 0 takes the whole grid
  int seed = 1;     ///< of those, and of training
  std::vector<Search> lowest;
  std::vector<Constraint> constraints;
  std::vector<std::size_t> objectives;  ///< indices into figures()
};

/// A study file, or a built-in study by its name. Paths in it are relative to its folder.
Study load_study(const std::string& name_or_file);
std::vector<std::string> built_in_studies();

/// Gives the study its default objectives, and refuses one that cannot be carried out.
void complete_study(Study& study);

/// Where a request holds "firmware", "platform" or "model"; null for any other key.
std::string* file_choice(DesignRequest& request, const std::string& key);

}  // namespace earsim
