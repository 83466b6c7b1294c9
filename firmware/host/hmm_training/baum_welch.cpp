#include "firmware/host/hmm_training/baum_welch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "firmware/host/hmm/floating_decoder.hpp"

namespace earsim::host {
namespace {

constexpr int kMaxPasses = 40;
/// A term this far under the largest, in natural logarithms, adds under 1e-9 of it.
constexpr double kNegligibleGap = 21;
constexpr double kNegligibleShare = 1e-9;
/// Added to the count of each possible transition and component, so that none dies out.
constexpr double kPriorCount = 1e-3;
/// A Gaussian that is given fewer frames than this keeps its mean and variance.
constexpr double kLeastFrames = 2;

/// Turns logarithms into their shares of the sum, and returns the logarithm of that.
double to_shares(std::span<double> terms) {
  const double largest = *std::max_element(terms.begin(), terms.end());
  double sum = 0;
  for (double& term : terms) {
    term = term == largest ? 1 : term > largest - kNegligibleGap ? std::exp(term - largest) : 0;
    sum += term;
  }
  if (sum == 1) return largest;
  for (double& term : terms) term /= sum;
  return largest + std::log(sum);
}

/// The same, as if the largest term were the only one.
double to_winner(std::span<double> terms) {
  const auto winner = std::max_element(terms.begin(), terms.end());
  const double largest = *winner;
  std::fill(terms.begin(), terms.end(), 0);
  *winner = 1;
  return largest;
}

/// One pass over the data: the expected counts under a model, and the model that they suggest.
///
/// The forward recursion works in logarithms, since in a left-right model a state can fall behind
/// by more than a double's range and still recover. It notes, for each state and frame, the share
/// of its probability that came from each state before. The backward pass then only hands
/// occupancy back along those shares.
class Expectations {
 public:
  Expectations(const Hmm& model, Paths paths)
      : model_(model),
        paths_(paths),
        states_(model.states.size()),
        densities_(densities_of({&model, 1})),
        counts_(states_ + 2, std::vector<double>(states_ + 2)) {
    for (std::size_t to = 0; to < states_; ++to) {
      for (std::size_t from = 0; from < states_; ++from) {
        log_steps_.push_back(std::log(model.step(from, to)));
      }
      moments_.emplace_back(model.states[to].size(), Moments(model.states[to][0].mean.size()));
    }
  }

  /// Returns the log-likelihood a frame.
  double add(const Takes& takes) {
    double sum = 0;
    double frames = 0;
    for (const ProbeValues* take : takes) {
      std::vector<double> last = forward(*take);
      sum += join(last);
      frames += static_cast<double>(take->frames());
      backward(*take, std::move(last));
    }
    return sum / frames;
  }

  Hmm suggestion(std::span<const double> floors) const {
    Hmm model = model_;
    for (std::size_t from = 0; from <= states_; ++from) {
      std::vector<double>& row = model.transitions[from];
      for (std::size_t to = 0; to < row.size(); ++to) {
        if (row[to] > 0) row[to] = counts_[from][to] + kPriorCount;
      }
      const double sum = std::accumulate(row.begin(), row.end(), 0.0);
      for (double& probability : row) probability /= sum;
    }
    for (std::size_t state = 0; state < states_; ++state) {
      update(model.states[state], moments_[state], floors);
    }
    return model;
  }

 private:
  static void update(Mixture& mixture, const std::vector<Moments>& moments,
                     std::span<const double> floors) {
    double total = 0;
    for (const Moments& component : moments) total += component.weight() + kPriorCount;
    for (std::size_t index = 0; index < mixture.size(); ++index) {
      if (moments[index].weight() >= kLeastFrames) mixture[index] = moments[index].gaussian(floors);
      mixture[index].weight = (moments[index].weight() + kPriorCount) / total;
    }
  }

  double join(std::span<double> terms) const {
    return paths_ == Paths::kAll ? to_shares(terms) : to_winner(terms);
  }

  std::span<double> shares(std::size_t frame, std::size_t to) {
    return std::span(shares_).subspan((frame * states_ + to) * states_, states_);
  }

  /// Returns, for each state, the log probability of the take with the exit from that state.
  std::vector<double> forward(const ProbeValues& take) {
    const std::size_t frames = take.frames();
    shares_.resize(frames * states_ * states_);
    std::vector<double> scores(states_);
    std::vector<double> next(states_);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      for (std::size_t to = 0; to < states_; ++to) {
        const std::span<double> terms = shares(frame, to);
        for (std::size_t from = 0; from < states_; ++from) {
          terms[from] = scores[from] + log_steps_[to * states_ + from];
        }
        next[to] = (frame == 0 ? std::log(model_.entry(to)) : join(terms)) +
                   densities_[to].log_likelihood(take.frame(frame));
      }
      scores.swap(next);
    }
    for (std::size_t from = 0; from < states_; ++from) scores[from] += std::log(model_.exit(from));
    return scores;
  }

  void backward(const ProbeValues& take, std::vector<double> occupancy) {
    for (std::size_t state = 0; state < states_; ++state) {
      counts_[state + 1].back() += occupancy[state];
    }
    std::vector<double> earlier(states_);
    for (std::size_t frame = take.frames(); frame-- > 0; occupancy.swap(earlier)) {
      std::fill(earlier.begin(), earlier.end(), 0);
      for (std::size_t to = 0; to < states_; ++to) {
        if (occupancy[to] < kNegligibleShare) continue;
        observe(to, take.frame(frame), occupancy[to]);
        if (frame == 0) counts_[0][to + 1] += occupancy[to];
        for (std::size_t from = 0; from < states_ && frame > 0; ++from) {
          const double flow = occupancy[to] * shares(frame, to)[from];
          earlier[from] += flow;
          counts_[from + 1][to + 1] += flow;
        }
      }
    }
  }

  void observe(std::size_t state, std::span<const double> vector, double occupancy) {
    std::vector<Moments>& components = moments_[state];
    if (components.size() == 1) return components[0].add(vector, occupancy);
    component_shares_.resize(components.size());
    for (std::size_t index = 0; index < components.size(); ++index) {
      component_shares_[index] = densities_[state].log_likelihood(vector, index);
    }
    to_shares(component_shares_);
    for (std::size_t index = 0; index < components.size(); ++index) {
      components[index].add(vector, occupancy * component_shares_[index]);
    }
  }

  const Hmm& model_;
  Paths paths_;
  std::size_t states_;
  std::vector<Density> densities_;
  std::vector<double> log_steps_;            ///< [to][from]
  std::vector<std::vector<double>> counts_;  ///< laid out as Hmm::transitions
  std::vector<std::vector<Moments>> moments_;
  std::vector<double> shares_;
  std::vector<double> component_shares_;
};

}  // namespace

void Moments::add(std::span<const double> vector, double weight) {
  weight_ += weight;
  for (std::size_t index = 0; index < vector.size(); ++index) {
    const double weighted = weight * vector[index];
    sums_[index] += weighted;
    squares_[index] += weighted * vector[index];
  }
}

Gaussian Moments::gaussian(std::span<const double> floors) const {
  Gaussian estimate;
  for (std::size_t index = 0; index < sums_.size(); ++index) {
    const double mean = sums_[index] / weight_;
    estimate.mean.push_back(mean);
    estimate.variance.push_back(std::max(squares_[index] / weight_ - mean * mean, floors[index]));
  }
  return estimate;
}

double fit_of(const Hmm& model, const Takes& takes) {
  return Expectations(model, Paths::kAll).add(takes);
}

FittedHmm baum_welch(Hmm model, const Takes& takes, std::span<const double> variance_floors,
                     double tolerance, Paths paths) {
  double before = -HUGE_VAL;
  for (int pass = 1;; ++pass) {
    Expectations expectations(model, paths);
    const double fit = expectations.add(takes);
    if (fit - before < tolerance || pass == kMaxPasses) return {std::move(model), fit};
    before = fit;
    model = expectations.suggestion(variance_floors);
  }
}

}  // namespace earsim::host
