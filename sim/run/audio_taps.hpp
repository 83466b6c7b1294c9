// Sources of audio that pass another one through.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "sim/audio/source.hpp"
#include "sim/host/terminal.hpp"

namespace earsim {

/// Shows a progress bar for as long as it lives.
class ProgressTap : public AudioSource {
 public:
  ProgressTap(AudioSource& source, std::string label)
      : source_(source),
        bar_(std::move(label)),
        expected_words_(source.expected_samples() * source.summary().channels) {}

  std::size_t read(std::span<Word24> words) override {
    bar_.update(words_, expected_words_);
    const std::size_t count = source_.read(words);
    words_ += count;
    return count;
  }
  AudioSummary summary() const override { return source_.summary(); }

 private:
  AudioSource& source_;
  ProgressBar bar_;
  std::uint64_t expected_words_;
  std::uint64_t words_ = 0;
};

/// Ends after that many samples, if the source has not by then.
class FirstSamples : public AudioSource {
 public:
  FirstSamples(AudioSource& source, std::uint64_t samples)
      : source_(source), samples_(samples), words_left_(samples * source.summary().channels) {}

  std::size_t read(std::span<Word24> words) override {
    const std::size_t count = source_.read(words.first(std::min(words.size(), words_left_)));
    words_left_ -= count;
    return count;
  }
  AudioSummary summary() const override {
    AudioSummary summary = source_.summary();
    summary.samples = std::min(summary.samples, samples_);
    return summary;
  }
  std::uint64_t expected_samples() const override {
    return std::min(source_.expected_samples(), samples_);
  }

 private:
  AudioSource& source_;
  std::uint64_t samples_;
  std::size_t words_left_;
};

}  // namespace earsim
