#include "sim/audio/writer.hpp"

#include <vector>

#include "isa/text/input_error.hpp"
#include "sim/audio/sound_file.hpp"

namespace earsim {
namespace {

constexpr std::size_t kPendingWords = 1U << 14;
/// WAV and AIFF state sizes in 32 bits. The margin is for the header.
constexpr std::uint64_t kLargestChunkedBytes = (1ULL << 32) - 4096;

int container_for(const std::string& path) {
  const std::string extension = lower_case_extension(path);
  if (extension.empty() || extension == ".wav") return SF_FORMAT_WAV;
  if (extension == ".flac") return SF_FORMAT_FLAC;
  if (extension == ".aiff" || extension == ".aif") return SF_FORMAT_AIFF;
  throw InputError({path}, "cannot write audio as '" + extension + "'; use .wav, .flac or .aiff");
}

}  // namespace

struct AudioWriter::State {
  State(const std::string& path, const SF_INFO& info) : file(path), sound(file, info) {}

  void flush() {
    const auto count = static_cast<sf_count_t>(pending.size());
    const bool whole = sf_write_int(sound.handle(), pending.data(), count) == count;
    sound.rethrow_failure();
    if (!whole) throw InputError({file.path()}, sf_strerror(sound.handle()));
    if (file.size() > kLargestChunkedBytes &&
        (sound.info().format & SF_FORMAT_TYPEMASK) != SF_FORMAT_FLAC) {
      throw InputError({file.path()}, "this format holds at most 4 GiB; use .flac");
    }
    pending.clear();
  }

  OutputFile file;
  SoundFile sound;
  /// Words at the top of 32 bits, as libsndfile takes them.
  std::vector<int> pending;
};

AudioWriter::AudioWriter(const std::string& path, int sample_rate, int channels)
    : state_(std::make_unique<State>(path,
                                     SF_INFO{.samplerate = sample_rate,
                                             .channels = channels,
                                             .format = container_for(path) | SF_FORMAT_PCM_24})) {}

AudioWriter::~AudioWriter() = default;

void AudioWriter::write(std::span<const Word24> words) {
  for (const Word24 word : words) state_->pending.push_back(word << (32 - kWordBits));
  if (state_->pending.size() >= kPendingWords) state_->flush();
}

void AudioWriter::commit() {
  state_->flush();
  state_->sound.close();
  state_->file.commit();
}

}  // namespace earsim
