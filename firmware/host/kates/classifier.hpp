// What ann, wann and dhmm have in common: each decides once a block, from a window of the latest
// blocks' features.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "firmware/host/kates/features.hpp"
#include "firmware/host/model_kind.hpp"
#include "firmware/host/model_text/usual_range.hpp"
#include "firmware/host/training/folds.hpp"

namespace earsim::host {

inline constexpr int kKatesFolds = 5;

/// The features of a recording, computed once for any number of training runs.
struct KatesClip {
  int label = 0;
  std::vector<double> features;
  int fold = kAlwaysTrained;
  bool varied = false;  ///< made from a recording; learnt from, but never scored

  std::size_t blocks() const { return features.size() / kKatesFeatures; }
};

/// One for each recording. Throws InputError if a class has no whole block.
std::vector<KatesClip> kates_clips(const Training& training);
/// The same, and for each recording as much again at other speeds and through random filters. With
/// few recordings a class, this keeps a model from learning their microphones.
std::vector<KatesClip> varied_kates_clips(const Training& training);
/// The clips that are not held out in `fold`.
std::vector<KatesClip> clips_outside(std::span<const KatesClip> clips, int fold);
/// The features of all the clips, block after block.
std::vector<double> joined_features(std::span<const KatesClip> clips);

/// The features of the `window` blocks up to `block`, oldest first. The first block of a recording
/// stands for all before it.
std::vector<double> kates_window(std::span<const double> features, std::size_t block, int window);

struct Verdict {
  std::vector<double> scores;  ///< one for each class
  int decision;
};

class KatesClassifier {
 public:
  virtual ~KatesClassifier() = default;
  virtual int window() const = 0;
  virtual Verdict classify(std::span<const double> window, Arithmetic arithmetic) const = 0;

  /// For each block of a recording.
  std::vector<int> decisions(std::span<const double> features,
                             Arithmetic arithmetic = Arithmetic::kFloating) const;
  /// Counts the decisions on the clips that are held out in `fold`.
  void score(std::span<const KatesClip> clips, int fold, ClassAccuracy& accuracy) const;
};

/// The probes `features` and `scores`, and the decisions, each held from block to block.
std::unique_ptr<ReferenceStream> kates_reference(std::unique_ptr<KatesClassifier> classifier,
                                                 std::size_t classes, Arithmetic arithmetic);

/// ModelKind::train_runs for a classifier that `fit` trains from a seed, and writes. As in the
/// paper, it learns from the recordings as they are.
std::vector<std::string> kates_runs(
    const Training& training, std::string_view kind, int runs,
    const std::function<void(std::span<const KatesClip>, std::uint64_t seed, ModelWriter&)>& fit);

/// Calls `score` for every candidate and fold. Returns each candidate's accuracy over the folds;
/// nothing if no class has a second recording to hold out.
std::vector<double> cross_validate(
    const Training& training, std::size_t candidates,
    const std::function<void(std::size_t candidate, int fold, ClassAccuracy&)>& score);

}  // namespace earsim::host
