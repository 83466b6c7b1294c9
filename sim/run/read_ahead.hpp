// Buffers audio, so that its end is known some time before the chip gets there.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/audio/source.hpp"

namespace earsim {

class ReadAhead {
 public:
  /// At least `lead` samples are kept in hand, until the source ends.
  ReadAhead(AudioSource& source, int channels, std::size_t lead);

  /// The next samples, channels interleaved; fewer only at the end. Valid until the next call.
  std::span<const Word24> peek(std::size_t samples);
  void consume(std::size_t samples);
  /// Reads the rest of the source, so that it is measured whole.
  void skip_to_end();

  std::uint64_t consumed() const { return consumed_; }
  /// The length of the audio in samples, once its end is in sight.
  const std::optional<std::uint64_t>& length() const { return length_; }
  bool exhausted() const { return length_ && consumed_ == *length_; }

 private:
  void refill(std::size_t words_wanted);

  AudioSource& source_;
  std::size_t channels_;
  std::size_t lead_words_;
  std::vector<Word24> buffer_;
  std::size_t first_ = 0;  ///< the words in hand are from here up to `end_`
  std::size_t end_ = 0;
  std::uint64_t consumed_ = 0;
  std::optional<std::uint64_t> length_;
};

}  // namespace earsim
