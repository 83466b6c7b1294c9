// Writes the chip's output as a 24-bit audio file, in constant memory.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "isa/fixed/word.hpp"

namespace earsim {

/// The extension picks WAV (also for none), FLAC or AIFF. As with OutputFile, the file appears on
/// commit() or not at all, and failures are InputErrors.
class AudioWriter {
 public:
  AudioWriter(const std::string& path, int sample_rate, int channels);
  ~AudioWriter();

  /// Interleaved words, a multiple of the channel count. Buffered, so small spans are cheap.
  void write(std::span<const Word24> words);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace earsim
