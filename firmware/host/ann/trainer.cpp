#include <fmt/core.h>

#include <array>

#include "firmware/host/ann/ann.hpp"
#include "firmware/host/network/back_propagation.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

/// The strongest first, so that it wins a tie.
constexpr std::array kAnnDecays = {0.03, 0.01, 0.003, 0.001, 0.0003};
/// The paper's ratio, for `wann`.
constexpr int kHiddenUnitsPerBlock = 5;
constexpr std::array kAnnThresholds = {0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1, 0.0};
/// "Unknown" counts as wrong, so accuracy alone would never choose it. The threshold is the highest
/// that gives up no more than this: what it turns away is then mostly errors.
constexpr double kAccuracyForUnknown = 0.005;

/// The defaults serve where nothing is cross-validated.
struct AnnRecipe {
  int window;
  int hidden;
  std::uint64_t seed;
  double weight_decay = 0.003;
  double threshold = 0.3;
};

struct AnnChoice {
  AnnRecipe recipe;
  /// Over held-out blocks, with and without "unknown"; nothing if nothing could be held out.
  std::optional<double> accuracy;
  std::optional<double> forced_accuracy;
};

AnnRecipe usual_ann_recipe(const Training& training, std::string_view kind) {
  if (kind == "ann") {
    return {1, static_cast<int>(parameter(training.parameters, "hidden")), training.seed};
  }
  const auto window = static_cast<int>(parameter(training.parameters, "window"));
  return {window, window * kHiddenUnitsPerBlock, training.seed};
}

/// Classes count alike, and so do the clips of a class.
Network fit_ann(std::span<const KatesClip> clips, std::size_t classes, const AnnRecipe& recipe) {
  std::vector<std::vector<double>> targets(classes, std::vector<double>(classes));
  for (std::size_t label = 0; label < classes; ++label) targets[label][label] = 1;
  std::vector<double> clips_of_class(classes);
  for (const KatesClip& clip : clips) clips_of_class[clip.label] += clip.blocks() > 0 ? 1 : 0;

  std::vector<std::vector<double>> windows;
  std::vector<Example> examples;
  for (const KatesClip& clip : clips) {
    for (std::size_t block = 0; block < clip.blocks(); ++block) {
      examples.push_back({windows.emplace_back(kates_window(clip.features, block, recipe.window)),
                          targets[clip.label], 1 / (clips_of_class[clip.label] * clip.blocks())});
    }
  }
  return fit_network(
      examples,
      {.hidden = recipe.hidden, .weight_decay = recipe.weight_decay, .seed = recipe.seed});
}

AnnChoice choose_ann(const Training& training, std::span<const KatesClip> clips,
                     const AnnRecipe& usual) {
  AnnChoice choice{usual};
  std::vector<std::array<Network, kKatesFolds>> networks(kAnnDecays.size());
  const std::vector<double> by_decay = cross_validate(
      training, kAnnDecays.size(), [&](std::size_t decay, int fold, ClassAccuracy& accuracy) {
        networks[decay][fold] =
            fit_ann(clips_outside(clips, fold), training.labels.size(),
                    {usual.window, usual.hidden, usual.seed, kAnnDecays[decay]});
        AnnClassifier(networks[decay][fold], 0).score(clips, fold, accuracy);
      });
  if (by_decay.empty()) return choice;
  for (std::size_t decay = 0; decay < by_decay.size(); ++decay) {
    training.progress(fmt::format("weight decay {}: {:.1f}% on held-out recordings",
                                  kAnnDecays[decay], 100 * by_decay[decay]));
  }
  const int best = index_of_largest(by_decay);
  choice.recipe.weight_decay = kAnnDecays[best];
  choice.forced_accuracy = by_decay[best];

  const std::vector<double> by_threshold = cross_validate(
      training, kAnnThresholds.size(), [&](std::size_t index, int fold, ClassAccuracy& accuracy) {
        AnnClassifier(networks[best][fold], kAnnThresholds[index]).score(clips, fold, accuracy);
      });
  std::size_t index = 0;
  while (by_threshold[index] < by_threshold.back() - kAccuracyForUnknown) ++index;
  choice.recipe.threshold = kAnnThresholds[index];
  choice.accuracy = by_threshold[index];
  return choice;
}

void fit_and_write_ann(const Training& training, std::span<const KatesClip> clips,
                       const AnnRecipe& recipe, ModelWriter& writer) {
  writer.number("window", recipe.window);
  writer.number("threshold", recipe.threshold);
  fit_ann(clips, training.labels.size(), recipe).write(writer);
}

}  // namespace

TrainedModel train_ann(const Training& training, std::string_view kind) {
  ModelWriter writer(kind, training);
  const std::vector<KatesClip> clips = varied_kates_clips(training);
  auto [recipe, accuracy, forced_accuracy] =
      choose_ann(training, clips, usual_ann_recipe(training, kind));
  if (const auto given = training.given.find("threshold"); given != training.given.end()) {
    recipe.threshold = given->second;
    accuracy.reset();
  }
  UsualRange(joined_features(clips), kKatesFeatures).write(writer);
  fit_and_write_ann(training, clips, recipe, writer);

  TrainedModel model{writer.finish(), {}, accuracy};
  model.summary.push_back(
      fmt::format("{}-{}-{} network, weight decay {}, \"unknown\" below an output of {}",
                  recipe.window * kKatesFeatures, recipe.hidden, training.labels.size(),
                  recipe.weight_decay, recipe.threshold));
  if (accuracy) model.summary.push_back(held_out_line(*accuracy));
  if (forced_accuracy) {
    model.summary.push_back(fmt::format("{:.1f}% without \"unknown\"", 100 * *forced_accuracy));
  }
  return model;
}

std::vector<std::string> train_ann_runs(const Training& training, std::string_view kind, int runs) {
  return kates_runs(training, kind, runs,
                    [&](std::span<const KatesClip> clips, std::uint64_t seed, ModelWriter& writer) {
                      AnnRecipe recipe = usual_ann_recipe(training, kind);
                      recipe.seed = seed;
                      fit_and_write_ann(training, clips, recipe, writer);
                    });
}

}  // namespace earsim::host
