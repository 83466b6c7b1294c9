#include "firmware/host/hmm_training/trainer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "firmware/host/hmm/floating_decoder.hpp"
#include "firmware/host/hmm/model_file.hpp"
#include "firmware/host/hmm_training/starts.hpp"
#include "firmware/host/mfcc/stages.hpp"
#include "firmware/host/training/folds.hpp"
#include "firmware/host/training/parallel.hpp"

namespace earsim::host {
namespace {

constexpr int kFolds = 3;
/// With a few dozen recordings, how they fall into folds moves the score by several points. So
/// they are dealt more than once.
constexpr int kDeals = 3;
constexpr std::array kPenalties = {-1000., -640., -400., -240., -160., -80., -40., -20.};
/// Gains of log-likelihood a frame at which training stops.
constexpr double kFoldTolerance = 2e-3;
constexpr double kFinalTolerance = 1e-5;
/// No variance falls under this share of the whole corpus's, nor under the absolute floor.
constexpr double kVarianceFloorShare = 0.01;
constexpr double kLeastVariance = 1e-5;

/// Indices of recordings, in rising order.
using HeldOut = std::vector<std::size_t>;

/// One way to train and decode. Each class takes the likeliest of its first `starts` models.
struct Recipe {
  int starts = 1;
  double penalty = 0;
  std::optional<double> accuracy;  ///< cross-validated
};

/// A model for each class.
using Classifier = std::vector<FittedHmm>;

HmmShape shape_of(const Parameters& parameters) {
  return {static_cast<Topology>(parameter(parameters, "topology")),
          static_cast<std::size_t>(parameter(parameters, "emitting_states"))};
}

double tolerance_for(const HeldOut& held_out) {
  return held_out.empty() ? kFinalTolerance : kFoldTolerance;
}

std::vector<HeldOut> held_out_sets(const Training& training, int deals) {
  std::vector<HeldOut> sets(deals * kFolds);
  for (int deal = 0; deal < deals; ++deal) {
    const std::vector<int> fold_of = assign_folds(training, kFolds, deal);
    for (std::size_t index = 0; index < fold_of.size(); ++index) {
      if (fold_of[index] != kAlwaysTrained) sets[deal * kFolds + fold_of[index]].push_back(index);
    }
  }
  std::erase(sets, HeldOut{});
  return sets;
}

class HmmTrainer {
 public:
  explicit HmmTrainer(const Training& training)
      : training_(training),
        front_end_(FrontEnd::from(training.parameters)),
        shape_(shape_of(training.parameters)),
        penalties_(kPenalties.begin(), kPenalties.end()),
        features_(training.recordings.size()) {
    if (training.given.contains("penalty")) penalties_ = {parameter(training.given, "penalty")};
    training.progress(fmt::format("computing features of {} recordings", features_.size()));
    parallel_for(features_.size(), training.jobs, [&](std::size_t index) {
      features_[index] = floating_mfcc(training.recordings[index].samples, front_end_).features;
    });
    set_variance_floors();
  }

  TrainedModel train() const {
    const Recipe recipe = choose_recipe();
    training_.progress("training on all recordings");
    const Classifier fitted = train_mixtures(recipe.starts, {});
    HmmModelFile file{.front_end = front_end_, .penalty = recipe.penalty};
    for (const Recording& recording : training_.recordings) {
      file.training_hashes.push_back(recording.hash);
    }
    TrainedModel trained{.summary = {describe(recipe)}, .cross_validated = recipe.accuracy};
    for (const auto& [model, log_likelihood] : fitted) {
      file.set.models.push_back(model);
      trained.summary.push_back(
          fmt::format("{}: log-likelihood {:.3f} a frame", model.name, log_likelihood));
    }
    trained.text = write_hmm_model(file);
    return trained;
  }

 private:
  std::string describe(const Recipe& recipe) const {
    return fmt::format("{}, the likeliest of {} start{}, penalty {}; {}",
                       shape_.topology == Topology::kLeftRight ? "left-right" : "ergodic",
                       recipe.starts, recipe.starts == 1 ? "" : "s", recipe.penalty,
                       recipe.accuracy
                           ? fmt::format("{:.1f}% of held-out frames right", 100 * *recipe.accuracy)
                           : "not cross-validated, as no class has two recordings");
  }

  /// A recording with fewer frames than states has no path through a left-right model.
  Takes takes_of(int label, const HeldOut& held_out) const {
    Takes takes;
    for (std::size_t index = 0; index < features_.size(); ++index) {
      if (training_.recordings[index].label == label &&
          features_[index].frames() >= shape_.states &&
          !std::ranges::binary_search(held_out, index)) {
        takes.push_back(&features_[index]);
      }
    }
    // Should the only long recordings be held out, a model that has seen them beats none at all.
    return takes.empty() && !held_out.empty() ? takes_of(label, {}) : takes;
  }

  void set_variance_floors() {
    Takes all;
    for (int label = 0; label < std::ssize(training_.labels); ++label) {
      const Takes takes = takes_of(label, {});
      if (takes.empty()) {
        throw InputError(
            {training_.labels[label]},
            fmt::format("this class has no recording of {} frames or more", shape_.states));
      }
      all.append_range(takes);
    }
    floors_ = overall_gaussian(all, std::vector<double>(front_end_.features())).variance;
    for (double& floor : floors_) floor = std::max(floor * kVarianceFloorShare, kLeastVariance);
  }

  /// Element N holds, for each class, the likeliest model from starts 0 to N.
  std::vector<Classifier> train_starts(int starts, const HeldOut& held_out) const {
    const std::size_t classes = training_.labels.size();
    std::vector<Classifier> fitted(starts, Classifier(classes));
    parallel_for(starts * classes, training_.jobs, [&](std::size_t task) {
      const auto start = static_cast<int>(task / classes);
      const auto label = static_cast<int>(task % classes);
      fitted[start][label] =
          train_from_start(takes_of(label, held_out), shape_, start, Random(training_.seed, task),
                           floors_, tolerance_for(held_out));
      fitted[start][label].model.name = training_.labels[label];
    });
    for (int start = 1; start < starts; ++start) {
      for (std::size_t label = 0; label < classes; ++label) {
        const FittedHmm& earlier = fitted[start - 1][label];
        if (earlier.log_likelihood >= fitted[start][label].log_likelihood) {
          fitted[start][label] = earlier;
        }
      }
    }
    return fitted;
  }

  std::size_t mixture_size() const {
    return static_cast<std::size_t>(parameter(training_.parameters, "mixture_size"));
  }

  /// Mixtures are dear to train, so starts compete with one Gaussian, and only the winner grows.
  Classifier train_mixtures(int starts, const HeldOut& held_out) const {
    Classifier fitted = train_starts(starts, held_out).back();
    parallel_for(fitted.size(), training_.jobs, [&](std::size_t label) {
      fitted[label] =
          grow_mixtures(fitted[label], mixture_size(), takes_of(static_cast<int>(label), held_out),
                        floors_, tolerance_for(held_out));
    });
    return fitted;
  }

  /// Scores the live decision on the recordings joined in a random order, so that a penalty pays
  /// both for switching falsely and for switching late. Adds to one accuracy for each penalty.
  void score(const Classifier& fitted, HeldOut order,
             std::vector<ClassAccuracy>& accuracies) const {
    std::vector<Hmm> models;
    std::ranges::transform(fitted, std::back_inserter(models), &FittedHmm::model);
    std::vector<FloatingDecoder> decoders;
    decoders.reserve(penalties_.size());
    for (const double penalty : penalties_) decoders.emplace_back(models, penalty);
    Random(training_.seed).shuffle(order);
    for (const std::size_t index : order) {
      const ProbeValues likelihoods = state_likelihoods(models, features_[index]);
      for (std::size_t frame = 0, frames = likelihoods.frames(); frame < frames; ++frame) {
        for (std::size_t penalty = 0; penalty < decoders.size(); ++penalty) {
          accuracies[penalty].add(training_.recordings[index].label,
                                  decoders[penalty].step(likelihoods.frame(frame)));
        }
      }
    }
  }

  /// `train` gives a fold's classifiers for `fewest` to `most` starts. Of recipes that score alike,
  /// that with the most starts and the strongest penalty wins.
  Recipe cross_validate(int fewest, int most, int deals,
                        const std::function<std::vector<Classifier>(const HeldOut&)>& train) const {
    std::vector accuracies(most - fewest + 1,
                           std::vector(penalties_.size(), ClassAccuracy(training_.labels.size())));
    const std::vector<HeldOut> sets = held_out_sets(training_, deals);
    for (std::size_t fold = 0; fold < sets.size(); ++fold) {
      training_.progress(fmt::format("cross-validating: fold {} of {}", fold + 1, sets.size()));
      const std::vector<Classifier> fitted = train(sets[fold]);
      parallel_for(fitted.size(), training_.jobs,
                   [&](std::size_t index) { score(fitted[index], sets[fold], accuracies[index]); });
    }
    Recipe best{most, parameter(training_.parameters, "penalty")};
    for (int starts = most; starts >= fewest; --starts) {
      for (std::size_t penalty = 0; penalty < penalties_.size(); ++penalty) {
        const std::optional<double> accuracy = accuracies[starts - fewest][penalty].mean();
        if (accuracy > best.accuracy) best = {starts, penalties_[penalty], accuracy};
      }
    }
    return best;
  }

  Recipe choose_recipe() const {
    const auto most = static_cast<int>(parameter(training_.parameters, "starts"));
    const Recipe single = cross_validate(
        1, most, kDeals, [&](const HeldOut& held_out) { return train_starts(most, held_out); });
    if (mixture_size() == 1) return single;
    training_.progress("choosing the penalty again, with mixtures");
    return cross_validate(single.starts, single.starts, 1, [&](const HeldOut& held_out) {
      return std::vector<Classifier>{train_mixtures(single.starts, held_out)};
    });
  }

  const Training& training_;
  FrontEnd front_end_;
  HmmShape shape_;
  std::vector<double> penalties_;
  std::vector<ProbeValues> features_;
  std::vector<double> floors_;
};

}  // namespace

TrainedModel train_hmm(const Training& training) { return HmmTrainer(training).train(); }

}  // namespace earsim::host
