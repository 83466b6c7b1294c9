#include <algorithm>
#include <cmath>

#include "firmware/host/ann/ann.hpp"
#include "firmware/host/decision.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

/// The logit of a threshold. Those of 0 and 1 lie beyond every output.
Word24 least_logit(double threshold) {
  return quantise(std::log(threshold) - std::log(1 - threshold), kFeatureBits);
}

class AnnModel : public Model {
 public:
  AnnModel(ModelReader reader, bool windowed)
      : facts_(reader.facts()), usual_(reader, kKatesFeatures) {
    const int window = reader.whole("window", windowed ? 2 : 1, windowed ? kMaxAnnWindow : 1);
    facts_.preferred["threshold"] = reader.number("threshold", 0, 1);
    network_ =
        read_network(reader, Activation::kSigmoid, window * kKatesFeatures, facts_.labels.size());
    reader.finish();
    facts_.required[windowed ? "window" : "hidden"] = windowed ? window : network_.hidden.units();
  }

  const ModelFacts& facts() const override { return facts_; }

  ModelData data(const Parameters& parameters) const override {
    ModelData data = network_.data();
    data.constants["ANN_LEAST_LOGIT"] = least_logit(parameter(parameters, "threshold"));
    return data;
  }

  std::unique_ptr<ReferenceStream> reference_stream(const Parameters& parameters,
                                                    Arithmetic arithmetic) const override {
    return kates_reference(
        std::make_unique<AnnClassifier>(network_, parameter(parameters, "threshold")),
        facts_.labels.size(), arithmetic);
  }

  std::optional<std::string> unfamiliar(Samples samples, const Parameters&) const override {
    return usual_.unfamiliar(kates_features(samples), kates_feature_name);
  }

 private:
  ModelFacts facts_;
  UsualRange usual_;
  Network network_;
};

template <bool Windowed>
ModelKind perceptron_kind() {
  static constexpr std::string_view kName = Windowed ? "wann" : "ann";
  return {.name = kName,
          .load = [](const File& file, const std::optional<File>&) -> std::unique_ptr<Model> {
            return std::make_unique<AnnModel>(ModelReader(file, kName), Windowed);
          },
          .train = [](const Training& training) { return train_ann(training, kName); },
          .train_runs = [](const Training& training,
                           int runs) { return train_ann_runs(training, kName, runs); }};
}

}  // namespace

Verdict AnnClassifier::classify(std::span<const double> window, Arithmetic arithmetic) const {
  std::vector<double> logits = network_.apply(window, arithmetic);
  const int best = index_of_largest(logits);
  const bool sure = logits[best] >= to_real(least_logit(threshold_), kFeatureBits);
  return {std::move(logits), sure ? best : kUnknown};
}

ModelKind ann_kind() { return perceptron_kind<false>(); }
ModelKind wann_kind() { return perceptron_kind<true>(); }

}  // namespace earsim::host
