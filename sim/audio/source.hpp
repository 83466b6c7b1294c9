// Audio as the chip's converters deliver it: 24-bit words at the firmware's rate, one for each
// input, interleaved. A file's full scale is the converter's; nothing is normalised.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "isa/fixed/word.hpp"

namespace earsim {

/// The built-in demo: a synthetic scene of speech, music, car and babble.
inline constexpr const char* kDemoAudioPath = "built-in:/sim/demo/scene.flac";

struct AudioRequest {
  int sample_rate = 16000;  ///< Hz
  int channels = 1;
  double gain_db = 0;
  /// Audio with fewer samples than this (one frame of the firmware) is refused on opening.
  std::size_t least_samples = 1;
  /// A mono file reaches each input after the one before it, as if from ahead of this line.
  double spacing_mm = 0;

  auto operator<=>(const AudioRequest&) const = default;
};

/// What was read so far; complete once read() has come to the end. A sample is one instant.
struct AudioSummary {
  std::string path;
  int file_sample_rate = 0;
  int file_channels = 0;
  int sample_rate = 0;
  int channels = 0;
  std::uint64_t samples = 0;
  /// Over-range values that were limited to full scale, in the file's channels that are used.
  std::uint64_t clipped = 0;
  /// Over those channels, as fractions of full scale. Both are 0 for digital silence.
  double peak = 0;
  double rms = 0;
  /// The file ends before its header says that it should.
  bool truncated = false;

  double seconds() const { return static_cast<double>(samples) / sample_rate; }
  /// Lines for the user: resampling, which channel feeds which input, clipping, truncation.
  std::vector<std::string> notes() const;
};

class AudioSource {
 public:
  virtual ~AudioSource() = default;
  /// Fills `words`, whose size is a multiple of the channel count, and returns how many words it
  /// wrote: fewer only at the end. Cheap for small spans. Throws InputError on NaN or infinity.
  virtual std::size_t read(std::span<Word24> words) = 0;
  virtual AudioSummary summary() const = 0;
  /// For showing progress: how many samples a header promises; 0 if that is not known.
  virtual std::uint64_t expected_samples() const { return 0; }
};

/// Streams any file that libsndfile reads, in constant memory; "-" is standard input. A mono file
/// feeds every input. Otherwise channel N feeds input N, and inputs beyond the file's are silent.
/// Throws InputError for a file that is unreadable, empty or too short.
std::unique_ptr<AudioSource> open_audio(const std::string& path, const AudioRequest& request);

/// Audio in memory: decoded once for many workers, joined from clips, or generated.
struct Recording {
  std::vector<Word24> words;
  AudioSummary summary;
};

Recording read_recording(const std::string& path, const AudioRequest& request);
/// Measures interleaved words that came from no file. `name` stands for the path.
Recording make_recording(std::string name, std::vector<Word24> words, int sample_rate,
                         int channels);
/// The recording must outlive the source.
std::unique_ptr<AudioSource> play(const Recording& recording);

/// Whether a name ends as audio files do (.wav, .FLAC, .sph, ...), for passing over stray files.
bool has_audio_extension(const std::string& path);

}  // namespace earsim
