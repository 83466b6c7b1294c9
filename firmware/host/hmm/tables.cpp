#include "firmware/host/hmm/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "firmware/host/mfcc/tables.hpp"

namespace earsim::host {
namespace {

/// A deviation, (feature - mean) / sqrt(2 variance), has from this many fraction bits
constexpr int kLeastDeviationBits = 3;
/// to this many, at which its square is already a score.
constexpr int kMostDeviationBits = (kScoreBits + kFractionBits) / 2;
/// Beyond this gap, the smaller component adds less than half a score's last bit.
constexpr int kLogAddRange = 7;
/// Bounds the work. Each takes two words, and no memory that the chip can address holds more.
constexpr std::size_t kMaxGaussianTerms = 100'000;

double deviation_scale(double variance) { return 1 / std::sqrt(2 * variance); }

Word24 score_of(double probability) {
  return std::clamp(quantise(std::log(probability), kScoreBits), kScoreFloor, 0);
}

int choose_deviation_bits(const HmmSet& set, int feature_bits, const Place& place) {
  int bits = kMostDeviationBits;
  for (const Hmm& model : set.models) {
    for (const Mixture& state : model.states) {
      for (const Gaussian& gaussian : state) {
        const double variance = std::ranges::min(gaussian.variance);
        bits = std::min(
            bits, feature_bits + fraction_bits_for(deviation_scale(variance)) - kFractionBits);
        if (bits >= kLeastDeviationBits) continue;
        throw InputError(place, fmt::format("'{}' has a variance of {:g}, too small for 24-bit "
                                            "arithmetic; train with a variance floor",
                                            model.name, variance));
      }
    }
  }
  return bits;
}

/// The same density with `size` components: the first is shared among its copies.
Mixture padded_mixture(Mixture mixture, std::size_t size) {
  mixture[0].weight /= static_cast<double>(size - mixture.size() + 1);
  mixture.resize(size, Gaussian(mixture[0]));
  return mixture;
}

void append_gaussian(const Gaussian& gaussian, int feature_bits, int scale_bits, const Place& place,
                     std::vector<Word24>& words) {
  for (std::size_t index = 0; index < gaussian.mean.size(); ++index) {
    const Word24 mean = quantise(gaussian.mean[index], feature_bits);
    if (std::abs(mean) > kWordMax / 2) {
      throw InputError(place, fmt::format("a mean of {:g} is beyond anything that this front end "
                                          "gives; check the HTK configuration",
                                          gaussian.mean[index]));
    }
    words.insert(words.end(),
                 {mean, quantise(deviation_scale(gaussian.variance[index]), scale_bits)});
  }
  const double peak = std::log(gaussian.weight) - gaussian.log_normaliser() / 2;
  words.push_back(std::max(quantise(peak, kScoreBits), kScoreFloor / 2));
}

void append_transitions(const Hmm& model, HmmTables& tables) {
  for (std::size_t to = 0; to < model.states.size(); ++to) {
    tables.arrivals.push_back(score_of(model.entry(to)));
    for (std::size_t from = 0; from < model.states.size(); ++from) {
      tables.arrivals.push_back(score_of(model.step(from, to)));
    }
    tables.exits.push_back(score_of(model.exit(to)));
  }
}

}  // namespace

std::vector<Hmm> with_equal_sizes(std::vector<Hmm> models) {
  std::size_t states = 0;
  for (const Hmm& model : models) states = std::max(states, model.states.size());
  for (Hmm& model : models) {
    // An added state copies the first, and has no way in, so it never does better than that.
    while (model.states.size() < states) {
      model.states.push_back(model.states.front());
      model.transitions.emplace_back(model.transitions.size());
      for (auto& row : model.transitions) row.insert(row.end() - 1, 0);
    }
  }
  return models;
}

HmmTables::HmmTables(const HmmSet& set, int feature_bits, const Place& place)
    : classes(static_cast<int>(set.models.size())), features(set.vector_size) {
  for (const Hmm& model : set.models) {
    states = std::max<int>(states, std::ssize(model.states));
    for (const Mixture& state : model.states) mixtures = std::max<int>(mixtures, std::ssize(state));
  }
  if (const auto terms = set.models.size() * states * mixtures * features;
      terms > kMaxGaussianTerms) {
    throw InputError(
        place, fmt::format("the Gaussians need {} words, which do not fit memory", 2 * terms));
  }
  const int deviation_bits = choose_deviation_bits(set, feature_bits, place);
  const int scale_bits = deviation_bits + kFractionBits - feature_bits;
  distance_shift = 2 * (kMostDeviationBits - deviation_bits);
  for (const Hmm& model : with_equal_sizes(set.models)) {
    append_transitions(model, *this);
    for (const Mixture& state : model.states) {
      for (const Gaussian& gaussian : padded_mixture(state, mixtures)) {
        append_gaussian(gaussian, feature_bits, scale_bits, place, gaussians);
      }
    }
  }
  for (int step = 0; step <= kLogAddRange << kLogAddBits; ++step) {
    log_add.push_back(quantise(std::log1p(std::exp(-to_real(step, kLogAddBits))), kScoreBits));
  }
}

void HmmTables::add_to(ModelData& data) const {
  data.constants.insert({{"CLASSES", classes},
                         {"STATES", states},
                         {"MIXTURES", mixtures},
                         {"SCORE_BITS", kScoreBits},
                         {"SCORE_FLOOR", kScoreFloor},
                         {"LOG_ADD_BITS", kLogAddBits},
                         {"DISTANCE_SHIFT", distance_shift}});
  data.tables.insert({{"gaussians", {gaussians}},
                      {"arrivals", {arrivals, kScoreBits}},
                      {"exits", {exits, kScoreBits}},
                      {"log_add", {log_add, kScoreBits}}});
}

}  // namespace earsim::host
