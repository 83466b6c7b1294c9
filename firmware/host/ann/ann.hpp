// The model kinds `ann` and `wann`: Freeman et al.'s perceptron on the Kates features of one block,
// or of a window of blocks. Each class has a logistic output.
#pragma once

#include <span>
#include <utility>

#include "firmware/host/kates/classifier.hpp"
#include "firmware/host/network/network.hpp"

namespace earsim::host {

inline constexpr int kMaxAnnWindow = 5;

class AnnClassifier : public KatesClassifier {
 public:
  /// The decision is "unknown" when no output reaches `threshold`; with 0, it never is.
  AnnClassifier(Network network, double threshold)
      : network_(std::move(network)), threshold_(threshold) {}

  int window() const override { return static_cast<int>(network_.hidden.inputs / kKatesFeatures); }
  Verdict classify(std::span<const double> window, Arithmetic arithmetic) const override;

 private:
  Network network_;
  double threshold_;
};

/// `kind` is "ann" or "wann". The weight decay and the threshold are chosen by cross-validation.
TrainedModel train_ann(const Training& training, std::string_view kind);
std::vector<std::string> train_ann_runs(const Training& training, std::string_view kind, int runs);

ModelKind ann_kind();
ModelKind wann_kind();

}  // namespace earsim::host
