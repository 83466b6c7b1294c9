#include "firmware/host/hmm/kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "firmware/host/hmm/floating_decoder.hpp"
#include "firmware/host/hmm/model_file.hpp"
#include "firmware/host/hmm/references.hpp"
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

  std::unique_ptr<ReferenceStream> reference_stream(const Parameters& parameters,
                                                    Arithmetic arithmetic) const override {
    const double penalty = parameter(parameters, "penalty");
    if (arithmetic == Arithmetic::kFloating) {
      return floating_hmm_reference(file_.front_end, file_.set, penalty);
    }
    const MfccTables front_end = front_end_tables(parameters);
    return fixed_hmm_reference(front_end, {file_.set, front_end.feature_bits, place_}, penalty);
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
