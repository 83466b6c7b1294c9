#include "sim/audio/level.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace earsim {
namespace {

/// A square needs 46 bits, so this many add up within 64.
constexpr std::size_t kSquaresInOneSum = 1U << 16;

// Every sample passes through here, and x86-64's baseline has no vector form of this multiply.
#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
std::uint64_t sum_squares(const Word24* words, std::size_t count, Word24* peak) {
  std::uint64_t sum = 0;
  Word24 largest = *peak;
  for (std::size_t i = 0; i < count; ++i) {
    sum += std::int64_t{words[i]} * words[i];
    largest = std::max(largest, std::abs(words[i]));
  }
  *peak = largest;
  return sum;
}

}  // namespace

void LevelMeter::add(std::span<const Word24> words) {
  count_ += words.size();
  for (std::size_t at = 0; at < words.size(); at += kSquaresInOneSum) {
    squares_ += sum_squares(&words[at], std::min(kSquaresInOneSum, words.size() - at), &peak_);
  }
}

void LevelMeter::report(AudioSummary& summary) const {
  if (count_ == 0) return;
  const double mean_square = static_cast<double>(squares_) / static_cast<double>(count_);
  summary.peak = to_real(peak_);
  summary.rms = std::ldexp(std::sqrt(mean_square), -kFractionBits);
}

}  // namespace earsim
