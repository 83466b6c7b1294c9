#include "firmware/host/hmm/floating_decoder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace earsim::host {
namespace {

constexpr double kNoPath = -std::numeric_limits<double>::infinity();

}  // namespace

Density::Density(const Mixture& mixture) {
  for (const Gaussian& gaussian : mixture) {
    Component component{std::log(gaussian.weight) - gaussian.log_normaliser() / 2, gaussian.mean};
    for (const double variance : gaussian.variance)
      component.half_precision.push_back(0.5 / variance);
    components_.push_back(std::move(component));
  }
}

double Density::log_likelihood(std::span<const double> features, std::size_t component) const {
  const auto& [peak, mean, half_precision] = components_[component];
  double distance = 0;
  for (std::size_t index = 0; index < features.size(); ++index) {
    const double difference = features[index] - mean[index];
    distance += difference * difference * half_precision[index];
  }
  return peak - distance;
}

double Density::log_likelihood(std::span<const double> features) const {
  double sum = log_likelihood(features, 0);
  for (std::size_t component = 1; component < components_.size(); ++component) {
    const double term = log_likelihood(features, component);
    if (term != kNoPath) sum = std::max(sum, term) + std::log1p(std::exp(-std::abs(sum - term)));
  }
  return sum;
}

double Density::least_distance(std::span<const double> features) const {
  double least = -kNoPath;
  for (std::size_t component = 0; component < components_.size(); ++component) {
    least = std::min(least, components_[component].peak - log_likelihood(features, component));
  }
  return 2 * least / static_cast<double>(features.size());
}

std::vector<Density> densities_of(std::span<const Hmm> models) {
  std::vector<Density> densities;
  for (const Hmm& model : models) {
    for (const Mixture& state : model.states) densities.emplace_back(state);
  }
  return densities;
}

ProbeValues state_likelihoods(std::span<const Hmm> models, const ProbeValues& features) {
  const std::vector<Density> densities = densities_of(models);
  ProbeValues likelihoods{"likelihoods", densities.size()};
  const std::size_t frames = features.frames();
  likelihoods.values.reserve(frames * densities.size());
  for (std::size_t frame = 0; frame < frames; ++frame) {
    for (const Density& density : densities) {
      likelihoods.values.push_back(density.log_likelihood(features.frame(frame)));
    }
  }
  return likelihoods;
}

FloatingDecoder::FloatingDecoder(std::span<const Hmm> models, double penalty) {
  for (int index = 0; index < std::ssize(models); ++index) {
    const Hmm& model = models[index];
    const std::size_t first = states_.size();
    for (std::size_t to = 0; to < model.states.size(); ++to) {
      State state{index, std::log(model.entry(to)), std::log(model.exit(to)) + penalty};
      for (std::size_t from = 0; from < model.states.size(); ++from) {
        if (model.step(from, to) > 0)
          state.arcs.push_back({first + from, std::log(model.step(from, to))});
      }
      states_.push_back(std::move(state));
    }
  }
  scores_.assign(states_.size(), kNoPath);
  next_ = scores_;
}

// The trainer spends much of its time here. Maxima are kept in locals, since through memory each
// would wait for the one before it.
int FloatingDecoder::step(std::span<const double> likelihoods) {
  double highest = kNoPath;
  for (std::size_t index = 0; index < states_.size(); ++index) {
    double best = between_models_ + states_[index].entry;
    for (const Arc& arc : states_[index].arcs) {
      best = std::max(best, scores_[arc.from] + arc.log_probability);
    }
    next_[index] = best + likelihoods[index];
    highest = std::max(highest, next_[index]);
  }
  double leaving = kNoPath;
  std::size_t winner = 0;
  for (std::size_t index = states_.size(); index-- > 0;) {
    if (next_[index] == highest) winner = index;  // of equals, the first
    scores_[index] = next_[index] - highest;
    leaving = std::max(leaving, scores_[index] + states_[index].exit);
  }
  between_models_ = leaving;
  return states_[winner].model;
}

}  // namespace earsim::host
