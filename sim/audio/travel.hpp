// The time that sound takes from one microphone to the next.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "isa/fixed/word.hpp"
#include "isa/registers.hpp"

namespace earsim {

inline constexpr double kSpeedOfSound = 343;  ///< m/s

/// Makes a source straight ahead of a line of microphones: each input hears the one before it, a
/// little later. The delay is a first-order all-pass filter, which needs no look-ahead and keeps
/// the level exactly; the delay is exact at low frequencies, and tends to one sample at the top.
class Travel {
 public:
  explicit Travel(double samples) : coefficient_(quantise((1 - samples) / (1 + samples))) {}

  /// Fills the other channels of a block, which are interleaved, from the first.
  void spread(std::span<Word24> words, std::size_t channels) {
    for (std::size_t first = 0; first < words.size(); first += channels) {
      for (std::size_t next = 1; next < channels; ++next) {
        // Division rounds toward zero, so that silence after a sound is digital silence again.
        const std::int64_t gap = words[first + next - 1] - last_[next];
        words[first + next] =
            saturate_word(last_[next - 1] + coefficient_ * gap / (1 << kFractionBits));
      }
      std::copy_n(&words[first], channels, last_.begin());
    }
  }

 private:
  Word24 coefficient_;
  std::array<Word24, kInputCount> last_{};
};

}  // namespace earsim
