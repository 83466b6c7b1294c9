#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "firmware/host/dhmm/dhmm.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

constexpr std::array kBackOffs = {0.9, 0.5, 0.1};

std::vector<double> read_distributions(ModelReader& reader, std::string_view key, std::size_t count,
                                       std::size_t width) {
  std::vector<double> values;
  for (std::size_t row = 0; row < count; ++row) {
    const std::vector<double> shares = reader.rows(key, 1, width, 0, 1);
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (std::abs(total - 1) > 0.01) {
      reader.refuse(fmt::format("these probabilities add up to {:.3f}, not 1", total));
    }
    values.append_range(shares);
  }
  return values;
}

class DhmmModel : public Model {
 public:
  explicit DhmmModel(ModelReader reader) : facts_(reader.facts()), usual_(reader, kKatesFeatures) {
    const std::size_t states = reader.whole("states", 1, kMaxDhmmStates);
    Codebook& codebook = classifier_.codebook;
    codebook.levels = reader.whole("codebook", 2, kMaxCodebookLevels);
    codebook.borders = reader.rows("borders", kKatesFeatures, codebook.levels - 1, -127, 127);
    for (std::size_t label = 0; label < facts_.labels.size(); ++label) {
      classifier_.models.push_back(
          {read_distributions(reader, "initial", 1, states),
           read_distributions(reader, "transitions", states, states),
           read_distributions(reader, "emissions", states, codebook.symbols())});
    }
    reader.finish();
    facts_.required = {{"states", states}, {"codebook", codebook.levels}};
  }

  const ModelFacts& facts() const override { return facts_; }
  ModelData data(const Parameters&) const override { return classifier_.data(); }

  std::unique_ptr<ReferenceStream> reference_stream(const Parameters&,
                                                    Arithmetic arithmetic) const override {
    return kates_reference(std::make_unique<DhmmClassifier>(classifier_), facts_.labels.size(),
                           arithmetic);
  }

  std::optional<std::string> unfamiliar(Samples samples, const Parameters&) const override {
    return usual_.unfamiliar(kates_features(samples), kates_feature_name);
  }

 private:
  ModelFacts facts_;
  UsualRange usual_;
  DhmmClassifier classifier_;
};

void write_dhmm(const DhmmClassifier& set, ModelWriter& writer) {
  writer.number("states", set.states());
  writer.number("codebook", set.codebook.levels);
  writer.rows("borders", set.codebook.borders, set.codebook.levels - 1);
  for (const DiscreteHmm& model : set.models) {
    writer.rows("initial", model.initial, set.states());
    writer.rows("transitions", model.transitions, set.states());
    writer.rows("emissions", model.emissions, set.codebook.symbols());
  }
}

DhmmRecipe usual_dhmm_recipe(const Training& training, std::uint64_t seed) {
  return {.states = static_cast<int>(parameter(training.parameters, "states")),
          .codebook = static_cast<int>(parameter(training.parameters, "codebook")),
          .seed = seed};
}

struct DhmmChoice {
  DhmmRecipe recipe;
  std::optional<double> accuracy;  ///< over held-out blocks
};

DhmmChoice choose_dhmm(const Training& training, std::span<const KatesClip> clips) {
  DhmmChoice choice{usual_dhmm_recipe(training, training.seed)};
  const std::vector<double> accuracies = cross_validate(
      training, kBackOffs.size(), [&](std::size_t index, int fold, ClassAccuracy& accuracy) {
        DhmmRecipe recipe = choice.recipe;
        recipe.back_off = kBackOffs[index];
        fit_dhmm(clips_outside(clips, fold), training.labels.size(), recipe)
            .score(clips, fold, accuracy);
      });
  if (accuracies.empty()) return choice;
  for (std::size_t index = 0; index < accuracies.size(); ++index) {
    training.progress(fmt::format("back-off {}: {:.1f}% on held-out recordings", kBackOffs[index],
                                  100 * accuracies[index]));
  }
  const int best = index_of_largest(accuracies);
  choice.recipe.back_off = kBackOffs[best];
  choice.accuracy = accuracies[best];
  return choice;
}

TrainedModel train_dhmm(const Training& training) {
  ModelWriter writer("dhmm", training);
  const std::vector<KatesClip> clips = varied_kates_clips(training);
  const auto [recipe, accuracy] = choose_dhmm(training, clips);
  UsualRange(joined_features(clips), kKatesFeatures).write(writer);
  write_dhmm(fit_dhmm(clips, training.labels.size(), recipe), writer);
  TrainedModel model{writer.finish(), {}, accuracy};
  model.summary.push_back(fmt::format("{} states, {} levels a feature, back-off {}", recipe.states,
                                      recipe.codebook, recipe.back_off));
  if (accuracy) model.summary.push_back(held_out_line(*accuracy));
  return model;
}

std::vector<std::string> train_dhmm_runs(const Training& training, int runs) {
  return kates_runs(
      training, "dhmm", runs,
      [&](std::span<const KatesClip> clips, std::uint64_t seed, ModelWriter& writer) {
        write_dhmm(fit_dhmm(clips, training.labels.size(), usual_dhmm_recipe(training, seed)),
                   writer);
      });
}

}  // namespace

ModelKind dhmm_kind() {
  return {.name = "dhmm",
          .load = [](const File& file, const std::optional<File>&) -> std::unique_ptr<Model> {
            return std::make_unique<DhmmModel>(ModelReader(file, "dhmm"));
          },
          .train = train_dhmm,
          .train_runs = train_dhmm_runs};
}

}  // namespace earsim::host
