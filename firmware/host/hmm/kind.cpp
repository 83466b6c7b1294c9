#include "firmware/host/hmm/kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "firmware/host/hmm/fixed_decoder.hpp"
#include "firmware/host/hmm/floating_decoder.hpp"
#include "firmware/host/hmm/model_file.hpp"
#include "firmware/host/hmm_training/trainer.hpp"
#include "firmware/host/htk/config.hpp"
#include "firmware/host/mfcc/stages.hpp"

namespace earsim::host {
namespace {

/// In standard deviations, RMS over the features. The median frame of every recording that the
/// default model was trained on lies within 1.04 of a state.
constexpr double kUnfamiliarDistance = 1.4;

class HmmModel : public Model {
 public:
  HmmModel(const File& model, const std::optional<File>& htk_config)
      : place_{model.name}, file_(read_hmm_model(model, htk_config)) {
    for (const Hmm& hmm : file_.set.models) facts_.labels.push_back(hmm.name);
    facts_.required = file_.front_end.parameters();
    if (file_.penalty) facts_.preferred["penalty"] = *file_.penalty;
    facts_.training_hashes = file_.training_hashes;
  }

  const ModelFacts& facts() const override { return facts_; }

  ModelData data(const Parameters& parameters) const override {
    ModelData data;
    const MfccTables front_end = front_end_tables(parameters);
    front_end.add_to(data);
    HmmTables(file_.set, front_end.feature_bits, place_).add_to(data);
    return data;
  }

  std::optional<Reference> reference(Samples samples, const Parameters& parameters,
                                     Arithmetic arithmetic) const override {
    const double penalty = parameter(parameters, "penalty");
    return arithmetic == Arithmetic::kFixed
               ? fixed_reference(samples, front_end_tables(parameters), penalty)
               : floating_reference(samples, penalty);
  }

  std::optional<std::string> unfamiliar(Samples samples, const Parameters&) const override {
    const ProbeValues features = floating_mfcc(samples, file_.front_end).features;
    const std::vector<Density> densities = densities_of(file_.set.models);
    std::vector<double> distances(features.frames(), HUGE_VAL);
    if (distances.empty()) return std::nullopt;
    for (std::size_t frame = 0; frame < distances.size(); ++frame) {
      for (const Density& density : densities) {
        distances[frame] =
            std::min(distances[frame], density.least_distance(features.frame(frame)));
      }
    }
    const auto median = distances.begin() + std::ssize(distances) / 2;
    std::nth_element(distances.begin(), median, distances.end());
    if (std::sqrt(*median) < kUnfamiliarDistance) return std::nullopt;
    return fmt::format(
        "its typical frame lies {:.1f} standard deviations from the nearest state "
        "of the model, where training audio lies within about 1",
        std::sqrt(*median));
  }

 private:
  MfccTables front_end_tables(const Parameters& parameters) const {
    return {file_.front_end, static_cast<Placement>(parameter(parameters, "placement"))};
  }

  static Reference with_stages(MfccStages stages, ProbeValues likelihoods,
                               std::vector<int> decisions) {
    Reference reference{.decisions = std::move(decisions)};
    for (ProbeValues* probe : {&stages.log_mel, &stages.cepstra, &stages.features, &likelihoods}) {
      reference.probes.push_back(std::move(*probe));
    }
    return reference;
  }

  Reference fixed_reference(Samples samples, const MfccTables& front_end, double penalty) const {
    MfccStages stages = fixed_mfcc(samples, front_end);
    const HmmTables tables(file_.set, front_end.feature_bits, place_);
    FixedDecoder decoder(tables, penalty);
    ProbeValues likelihoods{"likelihoods", tables.exits.size()};
    std::vector<int> decisions;
    std::vector<Word24> words(stages.features.width);
    for (std::size_t frame = 0; frame < stages.features.frames(); ++frame) {
      std::ranges::transform(stages.features.frame(frame), words.begin(),
                             [&](double value) { return quantise(value, front_end.feature_bits); });
      decisions.push_back(decoder.step(words));
      for (const Word24 word : decoder.likelihoods()) {
        likelihoods.values.push_back(to_real(word, kScoreBits));
      }
    }
    return with_stages(std::move(stages), std::move(likelihoods), std::move(decisions));
  }

  Reference floating_reference(Samples samples, double penalty) const {
    MfccStages stages = floating_mfcc(samples, file_.front_end);
    const std::vector<Hmm> models = with_equal_sizes(file_.set.models);
    ProbeValues likelihoods = state_likelihoods(models, stages.features);
    FloatingDecoder decoder(models, penalty);
    std::vector<int> decisions(likelihoods.frames());
    for (std::size_t frame = 0; frame < decisions.size(); ++frame) {
      decisions[frame] = decoder.step(likelihoods.frame(frame));
    }
    return with_stages(std::move(stages), std::move(likelihoods), std::move(decisions));
  }

  Place place_;
  HmmModelFile file_;
  ModelFacts facts_;
};

}  // namespace

ModelKind hmm_kind() {
  return {.name = "hmm",
          .load = [](const File& model, const std::optional<File>& htk_config)
              -> std::unique_ptr<Model> { return std::make_unique<HmmModel>(model, htk_config); },
          .train = train_hmm,
          .read_htk_config = [](const File& file) { return read_htk_config(file).parameters(); }};
}

}  // namespace earsim::host
