#include "firmware/host/hmm/fixed_decoder.hpp"

#include <algorithm>
#include <cstdlib>

namespace earsim::host {

FixedDecoder::FixedDecoder(const HmmTables& tables, double penalty)
    : tables_(tables),
      penalty_(quantise(penalty, kScoreBits)),
      likelihoods_(tables.exits.size()),
      scores_(tables.exits.size(), kScoreFloor),
      new_scores_(tables.exits.size()) {}

Word24 FixedDecoder::gaussian_score(std::span<const Word24> features, std::size_t gaussian) const {
  const Word24* word = &tables_.gaussians[gaussian * (2 * features.size() + 1)];
  Accumulator56 sum = 0;
  for (const Word24 feature : features) {
    const Word24 deviation = to_word(fractional_product(feature - word[0], word[1]));
    sum -= fractional_product(deviation, deviation);
    word += 2;
  }
  sum = std::max(sum, to_accumulator(kScoreFloor) >> tables_.distance_shift);
  return to_word(sum << tables_.distance_shift) + *word;
}

Word24 FixedDecoder::log_add(Word24 left, Word24 right) const {
  const std::int64_t gap = round_shift(std::abs(left - right), kScoreBits - kLogAddBits);
  return std::max(left, right) + tables_.log_add[std::min(gap, std::ssize(tables_.log_add) - 1)];
}

Word24 FixedDecoder::best_arrival(std::size_t state) const {
  const std::size_t states = tables_.states;
  const Word24* arrival = &tables_.arrivals[state * (states + 1)];
  Word24 best = std::max(kScoreFloor, between_classes_ + *arrival++);
  for (const Word24 score : std::span(scores_).subspan(state - state % states, states)) {
    best = std::max(best, score + *arrival++);
  }
  return best;
}

int FixedDecoder::step(std::span<const Word24> features) {
  for (std::size_t state = 0, gaussian = 0; state < scores_.size(); ++state) {
    likelihoods_[state] = gaussian_score(features, gaussian++);
    for (int component = 1; component < tables_.mixtures; ++component) {
      likelihoods_[state] = log_add(likelihoods_[state], gaussian_score(features, gaussian++));
    }
    new_scores_[state] = best_arrival(state) + likelihoods_[state];
  }
  const auto winner = std::max_element(new_scores_.begin(), new_scores_.end());
  Word24 best_exit = kScoreFloor;
  for (std::size_t state = 0; state < scores_.size(); ++state) {
    scores_[state] = new_scores_[state] - *winner;
    best_exit = std::max(best_exit, scores_[state] + tables_.exits[state]);
  }
  between_classes_ = best_exit + penalty_;
  return static_cast<int>(winner - new_scores_.begin()) / tables_.states;
}

}  // namespace earsim::host
