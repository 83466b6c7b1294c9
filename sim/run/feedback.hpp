// The acoustic path from the chip's output back to its microphones.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "isa/fixed/word.hpp"
#include "sim/run/design.hpp"

namespace earsim {

/// The time of a run grows with the length; an ear's path is some hundreds of samples.
inline constexpr std::size_t kMaxFeedbackTaps = 16384;

/// Input sample N gains output sample N - K times sample K of an impulse response.
class FeedbackPath {
 public:
  /// A mono file leads to every input; otherwise channel N leads to input N. Throws InputError.
  FeedbackPath(const std::string& path, const Design& design);

  /// Takes the block that plays while the next is captured.
  void play(std::span<const Word24> output);
  /// Adds to that captured block, whose channels are interleaved. The converters clip.
  void add_to(std::span<Word24> input) const;

 private:
  std::vector<std::vector<Word24>> reversed_;  ///< each input's response, last tap first
  double scale_;                               ///< from a sum of products to an input word
  std::vector<Word24> played_;                 ///< as much as the latest block needs, oldest first
};

}  // namespace earsim
