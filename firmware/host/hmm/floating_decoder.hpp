// Frame-by-frame Viterbi over a loop of class models, in double precision and natural logarithms.
#pragma once

#include <span>
#include <vector>

#include "firmware/host/htk/hmm_set.hpp"

namespace earsim::host {

/// The output density of a state, ready to evaluate.
class Density {
 public:
  explicit Density(const Mixture& mixture);

  double log_likelihood(std::span<const double> features) const;
  /// Of one component, its weight included.
  double log_likelihood(std::span<const double> features, std::size_t component) const;
  /// The mean over the features of the squared distance from the nearest component, in variances.
  double least_distance(std::span<const double> features) const;

 private:
  struct Component {
    double peak;
    std::vector<double> mean;
    std::vector<double> half_precision;  ///< 1 / (2 variance)
  };
  std::vector<Component> components_;
};

/// The densities of all states, model after model.
std::vector<Density> densities_of(std::span<const Hmm> models);

/// The log-likelihood of each frame in each state, model after model.
ProbeValues state_likelihoods(std::span<const Hmm> models, const ProbeValues& features);

class FloatingDecoder {
 public:
  /// `penalty` is added whenever a path leaves a model, even to enter the same one again.
  FloatingDecoder(std::span<const Hmm> models, double penalty);

  /// Takes a frame of state_likelihoods(), and returns the model that owns the best state.
  int step(std::span<const double> likelihoods);

  /// After the last step, relative to the best. Minus infinity where no path leads.
  const std::vector<double>& scores() const { return scores_; }

 private:
  struct Arc {
    std::size_t from;
    double log_probability;
  };
  struct State {
    int model;
    double entry;
    double exit;
    std::vector<Arc> arcs;
  };
  std::vector<State> states_;
  std::vector<double> scores_;
  std::vector<double> next_;
  double between_models_ = 0;  ///< the score of the best path that has just left a model
};

}  // namespace earsim::host
