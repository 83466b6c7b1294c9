#include <algorithm>
#include <array>
#include <cmath>

#include "firmware/host/dhmm/dhmm.hpp"
#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

/// The chip works on log2 of probabilities, in Q5.
constexpr int kPathBits = 5;
/// An emission is stored as a byte: minus its logarithm, in Q3.
constexpr int kCostBits = 3;
constexpr int kByteBits = 8;
constexpr std::size_t kCostsPerWord = kWordBits / kByteBits;
constexpr double kLeastLog = -255.0 / (1 << kCostBits);

double limited_log(double probability) { return std::max(std::log2(probability), kLeastLog); }

Word24 emission_cost(double probability) { return quantise(-limited_log(probability), kCostBits); }

/// The steps of the forward algorithm. On the chip each is rounded, and the rest is exact.
struct LogDomain {
  Arithmetic arithmetic;

  double rounded(double value, int bits) const {
    return arithmetic == Arithmetic::kFixed ? to_real(quantise(value, bits), bits) : value;
  }
  double transition(double probability) const {
    return rounded(limited_log(probability), kPathBits);
  }
  double emission(double probability) const { return rounded(limited_log(probability), kCostBits); }
  double sum(std::span<const double> terms) const {
    double total = terms.front();
    for (const double term : terms.subspan(1)) {
      total = std::max(total, term) +
              rounded(std::log2(1 + std::exp2(-std::abs(total - term))), kPathBits);
    }
    return total;
  }
};

double forward_score(const DiscreteHmm& model, std::span<const std::size_t> symbols,
                     LogDomain log) {
  const std::size_t states = model.initial.size();
  const std::size_t alphabet = model.emissions.size() / states;
  std::vector<double> alphas(states);
  std::vector<double> next(states);
  std::vector<double> terms(states);
  for (std::size_t time = 0; time < symbols.size(); ++time) {
    for (std::size_t to = 0; to < states; ++to) {
      for (std::size_t from = 0; from < states; ++from) {
        terms[from] = alphas[from] + log.transition(model.transitions[from * states + to]);
      }
      next[to] = (time == 0 ? log.transition(model.initial[to]) : log.sum(terms)) +
                 log.emission(model.emissions[to * alphabet + symbols[time]]);
    }
    alphas.swap(next);
  }
  return log.sum(alphas);
}

void append_packed_costs(const DhmmClassifier& set, std::size_t symbol,
                         std::vector<Word24>& words) {
  std::size_t count = 0;
  for (const DiscreteHmm& model : set.models) {
    for (std::size_t state = 0; state < set.states(); ++state, ++count) {
      if (count % kCostsPerWord == 0) words.push_back(0);
      const Word24 cost = emission_cost(model.emissions[state * set.codebook.symbols() + symbol]);
      words.back() = wrap_word(words.back() | cost << (kByteBits * (count % kCostsPerWord)));
    }
  }
}

}  // namespace

std::size_t Codebook::symbol(std::span<const double> features, Arithmetic arithmetic) const {
  std::size_t symbol = 0;
  const double* border = borders.data();
  for (const double feature : features.first(kKatesFeatures)) {
    symbol *= levels;
    for (std::size_t level = 1; level < levels; ++level) {
      if (feature > LogDomain{arithmetic}.rounded(*border++, kFeatureBits)) ++symbol;
    }
  }
  return symbol;
}

Verdict DhmmClassifier::classify(std::span<const double> window, Arithmetic arithmetic) const {
  std::array<std::size_t, kDhmmWindow> symbols{};
  for (std::size_t time = 0; time < symbols.size(); ++time) {
    symbols[time] = codebook.symbol(window.subspan(time * kKatesFeatures), arithmetic);
  }
  Verdict verdict{};
  for (const DiscreteHmm& model : models) {
    verdict.scores.push_back(forward_score(model, symbols, {arithmetic}));
  }
  verdict.decision = index_of_largest(verdict.scores);
  return verdict;
}

ModelData DhmmClassifier::data() const {
  ModelData data;
  data.constants["DHMM_CLASSES"] = std::ssize(models);
  data.tables["dhmm_borders"] = {to_words(codebook.borders, kFeatureBits), kFeatureBits};
  Table& transitions = data.tables["dhmm_transitions"] = {{}, kPathBits};
  const auto append = [&](double probability) {
    transitions.words.push_back(quantise(limited_log(probability), kPathBits));
  };
  for (const DiscreteHmm& model : models) {
    std::ranges::for_each(model.initial, append);
    for (std::size_t to = 0; to < states(); ++to) {
      for (std::size_t from = 0; from < states(); ++from) {
        append(model.transitions[from * states() + to]);
      }
    }
  }
  std::vector<Word24>& costs = data.tables["dhmm_costs"].words;
  for (std::size_t symbol = 0; symbol < codebook.symbols(); ++symbol) {
    append_packed_costs(*this, symbol, costs);
  }
  return data;
}

}  // namespace earsim::host
