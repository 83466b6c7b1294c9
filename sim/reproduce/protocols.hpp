// The papers' own ways of splitting audio, in which a few recordings a class supply both the
// training and the test data. Freeman et al. describe theirs; Dong et al. do not, so ours is a
// guess.
#pragma once

#include <cstdint>

#include "sim/eval/corpus.hpp"

namespace earsim {

inline constexpr std::size_t kRecordingsPerClass = 3;

/// Clips in memory, with the labels of the corpus that they came from.
struct Split {
  Corpus train;
  Corpus test;
};

/// The corpus with every clip in memory.
Corpus decoded(Corpus corpus, const AudioRequest& request);

/// Dong et al.: of each clip of a few recordings, the first 74% trains and the rest tests, which is
/// the ratio of their 26.5 minutes to 9.2.
Split split_within_clips(const Corpus& decoded_corpus, std::uint64_t seed);

/// Freeman et al.: 37 one-second pieces a class from a few recordings, of which 25 train.
Split split_into_seconds(const Corpus& decoded_corpus, std::uint64_t seed);

}  // namespace earsim
