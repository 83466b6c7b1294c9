// The model kind `dhmm`: Freeman et al.'s discrete HMMs. Each Kates feature is quantised to one of
// a few levels, and the four levels together are the symbol of a block. Each class has a fully
// connected HMM, and the one that gives the last five symbols the highest probability wins.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "firmware/host/kates/classifier.hpp"

namespace earsim::host {

inline constexpr int kDhmmWindow = 5;
inline constexpr int kMaxDhmmStates = 4;
inline constexpr int kMaxCodebookLevels = 6;

struct Codebook {
  std::size_t levels = 0;
  std::vector<double> borders;  ///< for each feature, the rising values between its levels

  std::size_t symbols() const { return levels * levels * levels * levels; }
  /// The levels of one block's features as digits, the first feature's the most significant.
  std::size_t symbol(std::span<const double> features, Arithmetic arithmetic) const;
};

/// Probabilities, with a row for each state.
struct DiscreteHmm {
  std::vector<double> initial;
  std::vector<double> transitions;
  std::vector<double> emissions;
};

class DhmmClassifier : public KatesClassifier {
 public:
  int window() const override { return kDhmmWindow; }
  /// The scores are log2 of the forward probabilities.
  Verdict classify(std::span<const double> window, Arithmetic arithmetic) const override;
  /// The constants and tables that firmware/dhmm expects.
  ModelData data() const;
  std::size_t states() const { return models.front().initial.size(); }

  Codebook codebook;
  std::vector<DiscreteHmm> models;  ///< one for each class
};

struct DhmmRecipe {
  int states = 3;
  int codebook = 4;  ///< levels for each feature
  int iterations = 20;
  /// The share of each state's emissions that is replaced by what they would be if the features
  /// were independent. Most symbols never occur in training; this gives them a probability.
  double back_off = 0.9;
  std::uint64_t seed = 1;
};

/// One training run, of some tens of milliseconds. Every class needs a block.
DhmmClassifier fit_dhmm(std::span<const KatesClip> clips, std::size_t classes,
                        const DhmmRecipe& recipe);

ModelKind dhmm_kind();

}  // namespace earsim::host
