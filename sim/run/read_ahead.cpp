#include "sim/run/read_ahead.hpp"

#include <algorithm>
#include <utility>

namespace earsim {

ReadAhead::ReadAhead(AudioSource& source, int channels, std::size_t lead)
    : source_(source), channels_(channels), lead_words_(lead * channels) {
  refill(lead_words_);
}

std::span<const Word24> ReadAhead::peek(std::size_t samples) {
  const std::size_t words = samples * channels_;
  if (end_ - first_ < lead_words_ + words && !length_) refill(lead_words_ + words);
  return std::span(buffer_).subspan(first_, std::min(words, end_ - first_));
}

void ReadAhead::consume(std::size_t samples) {
  first_ += samples * channels_;
  consumed_ += samples;
}

void ReadAhead::skip_to_end() {
  while (!length_) {
    consume((end_ - first_) / channels_);
    refill(lead_words_);
  }
}

void ReadAhead::refill(std::size_t words_wanted) {
  // Several times what is wanted, so that moving the remainder to the front is rare.
  constexpr std::size_t kLeastSamples = 8192;
  buffer_.resize(std::max({buffer_.size(), 4 * words_wanted, kLeastSamples * channels_}));
  std::shift_left(buffer_.data(), buffer_.data() + end_, static_cast<std::ptrdiff_t>(first_));
  end_ -= std::exchange(first_, 0);
  end_ += source_.read(std::span(buffer_).subspan(end_));
  if (end_ < buffer_.size()) length_ = consumed_ + end_ / channels_;
}

}  // namespace earsim
