// Says when audio is unfit for a classifier: silent, narrow-band, or unlike its training data.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sim/audio/source.hpp"
#include "sim/run/design.hpp"

namespace earsim {

/// Passes audio through, and keeps a few blocks of its first channel, evenly spread over however
/// much there turns out to be.
class ExcerptTap : public AudioSource {
 public:
  ExcerptTap(AudioSource& source, int channels) : source_(source), channels_(channels) {}

  std::size_t read(std::span<Word24> words) override;
  AudioSummary summary() const override { return source_.summary(); }

  const std::vector<Word24>& excerpt() const { return excerpt_; }

 private:
  void drop_every_other_block();

  AudioSource& source_;
  std::size_t channels_;
  std::size_t position_ = 0;  ///< samples read
  std::size_t stride_ = 1;    ///< one block in this many is kept
  std::vector<Word24> excerpt_;
};

/// Clauses such as "the audio is silent". None for firmware that classifies nothing.
std::vector<std::string> audio_warnings(const Design& design, const ExcerptTap& audio);

}  // namespace earsim
