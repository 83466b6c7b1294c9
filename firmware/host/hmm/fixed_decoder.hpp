// Bit for bit what firmware/hmm/likelihoods.asm and search.asm compute.
#pragma once

#include <span>
#include <vector>

#include "firmware/host/hmm/tables.hpp"

namespace earsim::host {

class FixedDecoder {
 public:
  /// `tables` must outlive the decoder.
  FixedDecoder(const HmmTables& tables, double penalty);

  /// Takes a feature vector, and returns the class that owns the best state.
  int step(std::span<const Word24> features);

  /// Of each state, after the last step.
  const std::vector<Word24>& likelihoods() const { return likelihoods_; }
  const std::vector<Word24>& scores() const { return scores_; }

 private:
  Word24 gaussian_score(std::span<const Word24> features, std::size_t gaussian) const;
  Word24 log_add(Word24 left, Word24 right) const;
  Word24 best_arrival(std::size_t state) const;

  const HmmTables& tables_;
  Word24 penalty_;
  Word24 between_classes_ = 0;
  std::vector<Word24> likelihoods_;
  std::vector<Word24> scores_;
  std::vector<Word24> new_scores_;
};

}  // namespace earsim::host
