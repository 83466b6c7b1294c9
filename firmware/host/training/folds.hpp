// Cross-validation by recording: a take is never on both sides of a split.
#pragma once

#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// The fold of a recording that is never held out, being the only take of its class.
inline constexpr int kAlwaysTrained = -1;

/// For each recording, the fold in which it is held out, from 0 to `folds` - 1. Each class is dealt
/// so that the folds get about the same length of it. Depends on the seed and on `deal`.
std::vector<int> assign_folds(const Training& training, int folds, int deal = 0);

/// Accuracy as the mean over classes, so that a class with much audio counts no more than another.
class ClassAccuracy {
 public:
  explicit ClassAccuracy(std::size_t classes) : right_(classes), total_(classes) {}

  /// Counts a decision; a negative one is wrong.
  void add(int truth, int decision) {
    right_[truth] += truth == decision ? 1 : 0;
    ++total_[truth];
  }
  void add(const ClassAccuracy& other);

  /// From 0 to 1, over the classes that were seen; nothing if there was none.
  std::optional<double> mean() const;

 private:
  std::vector<std::size_t> right_;
  std::vector<std::size_t> total_;
};

/// A line for a trainer's summary. `accuracy` is from 0 to 1.
std::string held_out_line(double accuracy);

}  // namespace earsim::host
