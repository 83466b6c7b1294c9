// Continuous-density HMMs as HTK defines them, and its master macro files (MMF).
#pragma once

#include <string>
#include <vector>

#include "firmware/host/model_kind.hpp"

namespace earsim::host {

/// With a diagonal covariance.
struct Gaussian {
  double weight = 1;
  std::vector<double> mean;
  std::vector<double> variance;

  /// HTK's GCONST: minus twice the log density at the mean.
  double log_normaliser() const;
};

using Mixture = std::vector<Gaussian>;

struct Hmm {
  std::string name;
  std::vector<Mixture> states;  ///< the emitting ones
  /// Probabilities, [from][to], among the entry state, the emitting states and the exit state.
  std::vector<std::vector<double>> transitions;

  double entry(std::size_t to) const { return transitions[0][to + 1]; }
  double step(std::size_t from, std::size_t to) const { return transitions[from + 1][to + 1]; }
  double exit(std::size_t from) const { return transitions[from + 1].back(); }
};

struct HmmSet {
  std::string id;              ///< <HMMSETID>
  std::string parameter_kind;  ///< such as "MFCC_D"
  int vector_size = 0;
  std::vector<Hmm> models;
  /// An MMF has no comments, and HTK limits its id to 255 bytes. So longer records are kept as the
  /// names of mean macros that nothing refers to. They are read back with all other such names.
  std::vector<std::string> tags;
};

/// Reads text or binary, and expands shared macros. Throws InputError, naming the feature, for
/// anything but one stream of diagonal Gaussians.
HmmSet read_mmf(const File& file);

/// As text.
std::string write_mmf(const HmmSet& set);

}  // namespace earsim::host
