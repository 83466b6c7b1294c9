// Measures the level of words. Private to this folder.
#pragma once

#include <cstdint>
#include <span>

#include "isa/fixed/word.hpp"
#include "sim/audio/source.hpp"

namespace earsim {

/// The sums are exact, so the same samples give the same level in any format and block size.
class LevelMeter {
 public:
  void add(std::span<const Word24> words);
  /// Sets the peak and the RMS.
  void report(AudioSummary& summary) const;

 private:
  __extension__ unsigned __int128 squares_ = 0;
  std::uint64_t count_ = 0;
  Word24 peak_ = 0;
};

}  // namespace earsim
