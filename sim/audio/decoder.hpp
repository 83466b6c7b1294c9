// Turns a file into words, a block at a time: gain, resampling, clipping. Private to this folder.
#pragma once

#include <soxr.h>

#include <memory>
#include <span>
#include <vector>

#include "sim/audio/level.hpp"
#include "sim/audio/sound_file.hpp"
#include "sim/audio/source.hpp"

namespace earsim {

class Decoder {
 public:
  Decoder(const std::string& path, const AudioRequest& request);

  /// How many of the file's channels feed an input. Blocks hold only these.
  int used_channels() const { return used_channels_; }
  /// The next interleaved words, valid until the next call. Empty at the end.
  std::span<const Word24> next_block();
  AudioSummary summary() const;
  std::uint64_t expected_samples() const;
  /// Read so far, at the file's own rate.
  std::uint64_t file_samples() const { return file_samples_; }

 private:
  std::size_t decode_shorts();
  std::size_t decode_reals();
  std::size_t read_reals();
  std::size_t resample();
  void quantise_block(std::span<const float> reals);
  std::size_t count_file_samples(sf_count_t samples);

  InputFile input_;
  SoundFile sound_;
  AudioSummary summary_;
  LevelMeter meter_;
  int used_channels_;
  std::size_t block_samples_;
  double gain_;
  std::uint64_t file_samples_ = 0;
  bool file_ended_ = false;

  std::unique_ptr<soxr, decltype(&soxr_delete)> resampler_{nullptr, soxr_delete};
  std::vector<short> shorts_;
  std::vector<float> reals_;
  /// The part of reals_ that the resampler has yet to take.
  std::span<const float> waiting_;
  std::vector<float> resampled_;
  std::vector<Word24> words_;
};

}  // namespace earsim
