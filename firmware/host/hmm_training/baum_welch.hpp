// Maximum-likelihood estimation of one HMM. Each recording is one pass from its entry to its exit,
// as for HTK's HRest.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "firmware/host/htk/hmm_set.hpp"

namespace earsim::host {

/// The feature vectors of each recording of a class.
using Takes = std::vector<const ProbeValues*>;

/// Weighted sums of vectors, from which a Gaussian follows.
class Moments {
 public:
  explicit Moments(std::size_t width) : sums_(width), squares_(width) {}

  void add(std::span<const double> vector, double weight);
  double weight() const { return weight_; }
  /// With weight 1, and no variance under its `floors`. There must be some weight.
  Gaussian gaussian(std::span<const double> floors) const;

 private:
  double weight_ = 0;
  std::vector<double> sums_;
  std::vector<double> squares_;
};

struct FittedHmm {
  Hmm model;
  double log_likelihood = 0;  ///< a frame, over all paths
};

/// The log-likelihood a frame of the recordings, each of which must have a path through `model`.
double fit_of(const Hmm& model, const Takes& takes);

enum class Paths : std::uint8_t {
  kAll,   ///< Baum-Welch
  kBest,  ///< Viterbi training, which counts only the best path
};

/// Re-estimates until a pass gains less than `tolerance` a frame. Transitions that are impossible
/// stay so, and the others stay possible.
FittedHmm baum_welch(Hmm model, const Takes& takes, std::span<const double> variance_floors,
                     double tolerance, Paths paths = Paths::kAll);

}  // namespace earsim::host
