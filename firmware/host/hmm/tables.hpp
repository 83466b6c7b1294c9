// A set of HMMs, quantised and laid out as the routines in firmware/hmm take it.
#pragma once

#include <span>
#include <vector>

#include "firmware/host/htk/hmm_set.hpp"

namespace earsim::host {

/// Scores are natural logarithms with this many fraction bits, so they reach down to -16384.
inline constexpr int kScoreBits = 9;
/// Stands for log 0. No path enters a frame with less, and no Gaussian's distance takes off more.
inline constexpr Word24 kScoreFloor = -(4096 << kScoreBits);
/// Two mixture components are added by a table with a step of 2^-kLogAddBits.
inline constexpr int kLogAddBits = 4;

/// The models, each with as many states as the largest.
std::vector<Hmm> with_equal_sizes(std::vector<Hmm> models);

/// Every class gets as many states, and every state as many Gaussians, as the largest has. What is
/// added for that changes no decision.
struct HmmTables {
  /// Throws InputError, at `place`, for a model that the words cannot hold.
  HmmTables(const HmmSet& set, int feature_bits, const Place& place);

  void add_to(ModelData& data) const;

  int classes = 0;
  int states = 0;  ///< emitting states of each class
  int mixtures = 0;
  int features = 0;
  /// From a sum of squared deviations to a score.
  int distance_shift = 0;
  /// For each Gaussian: each feature's mean and 1 / sqrt(2 variance), then the score at the mean.
  std::vector<Word24> gaussians;
  /// For each state: the score of entering its class there, then of coming from each of its states.
  std::vector<Word24> arrivals;
  std::vector<Word24> exits;
  std::vector<Word24> log_add;  ///< ln(1 + exp(-gap)), down to 0
};

}  // namespace earsim::host
