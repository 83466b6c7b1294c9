#include "sim/audio/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "isa/text/input_error.hpp"
#include "sim/audio/decoder.hpp"
#include "sim/audio/level.hpp"
#include "sim/audio/stress.hpp"
#include "sim/audio/travel.hpp"

namespace earsim {
namespace {

/// Moves as much as fits from the front of `from` to the front of `to`, and returns the count.
std::size_t take(std::span<const Word24>& from, std::span<Word24> to) {
  const std::size_t count = std::min(from.size(), to.size());
  std::copy_n(from.begin(), count, to.begin());
  from = from.subspan(count);
  return count;
}

class FileSource : public AudioSource {
 public:
  FileSource(const std::string& path, const AudioRequest& request)
      : decoder_(path, request), channels_(request.channels) {
    if (request.spacing_mm > 0 && decoder_.used_channels() == 1) {
      travel_.emplace(request.spacing_mm / 1000 / kSpeedOfSound * request.sample_rate);
    }
    const std::size_t least_samples = std::max<std::size_t>(request.least_samples, 1);
    while (start_.size() < least_samples * channels_) {
      const std::span<const Word24> block = next_block();
      if (block.empty()) refuse_as_short(least_samples);
      start_.append_range(block);
    }
    unread_ = start_;
  }

  std::size_t read(std::span<Word24> words) override {
    std::size_t done = take(unread_, words);
    while (done < words.size() && !(unread_ = next_block()).empty()) {
      done += take(unread_, words.subspan(done));
    }
    return done;
  }

  AudioSummary summary() const override { return decoder_.summary(); }
  std::uint64_t expected_samples() const override { return decoder_.expected_samples(); }

 private:
  /// The decoder's next block, with a word for every input.
  std::span<const Word24> next_block() {
    const std::span<const Word24> block = decoder_.next_block();
    const std::size_t used = decoder_.used_channels();
    if (used == channels_) return block;
    spread_.assign(block.size() / used * channels_, 0);
    for (std::size_t input = 0; input < (used == 1 ? channels_ : used); ++input) {
      const std::size_t channel = used == 1 ? 0 : input;
      for (std::size_t sample = 0; sample < block.size() / used; ++sample) {
        spread_[sample * channels_ + input] = block[sample * used + channel];
      }
    }
    if (travel_) travel_->spread(spread_, channels_);
    return spread_;
  }

  [[noreturn]] void refuse_as_short(std::size_t least_samples) const {
    const AudioSummary found = summary();
    const std::string subject = found.truncated ? "the file is truncated, and" : "the file";
    if (decoder_.file_samples() == 0) throw InputError({found.path}, subject + " holds no samples");
    throw InputError({found.path},
                     fmt::format("{} is shorter than one frame: {} of {} samples at {} Hz", subject,
                                 found.samples, least_samples, found.sample_rate));
  }

  Decoder decoder_;
  std::size_t channels_;
  std::vector<Word24> start_;
  std::vector<Word24> spread_;
  std::optional<Travel> travel_;
  std::span<const Word24> unread_;
};

class RecordingSource : public AudioSource {
 public:
  explicit RecordingSource(const Recording& recording)
      : summary_(recording.summary), unread_(recording.words) {}

  std::size_t read(std::span<Word24> words) override { return take(unread_, words); }
  AudioSummary summary() const override { return summary_; }

 private:
  AudioSummary summary_;
  std::span<const Word24> unread_;
};

class OwnedRecordingSource : private Recording, public RecordingSource {
 public:
  explicit OwnedRecordingSource(Recording recording)
      : Recording(std::move(recording)), RecordingSource(static_cast<const Recording&>(*this)) {}
};

/// "channel 2", "channels 1 and 2" or "channels 2 to 5".
std::string numbered(const char* noun, int first, int last) {
  if (first == last) return fmt::format("{} {}", noun, first);
  return fmt::format("{}s {} {} {}", noun, first, last == first + 1 ? "and" : "to", last);
}

std::string describe_channels(int in_file, int inputs) {
  if (in_file == 1) return "the one channel feeds " + numbered("input", 1, inputs);
  const int used = std::min(in_file, inputs);
  const int most = std::max(in_file, inputs);
  std::string text = fmt::format("{} {} {}", numbered("channel", 1, used),
                                 used == 1 ? "feeds" : "feed", numbered("input", 1, used));
  if (used == most) return text;
  return fmt::format("{}; {} {} {}", text,
                     numbered(in_file > inputs ? "channel" : "input", used + 1, most),
                     most == used + 1 ? "is" : "are", in_file > inputs ? "not used" : "silent");
}

}  // namespace

std::vector<std::string> AudioSummary::notes() const {
  std::vector<std::string> lines;
  if (file_sample_rate != sample_rate) {
    lines.push_back(fmt::format("resampled from {} Hz to {} Hz", file_sample_rate, sample_rate));
  }
  if (file_channels > 1 || channels > 1)
    lines.push_back(describe_channels(file_channels, channels));
  if (clipped > 0) {
    lines.push_back(
        fmt::format("{} over-range sample{} clipped", clipped, clipped == 1 ? " was" : "s were"));
  }
  if (truncated) {
    lines.push_back(
        fmt::format("the file is truncated or damaged: it ends early, after {:.3f} s", seconds()));
  }
  return lines;
}

std::unique_ptr<AudioSource> open_audio(const std::string& path, const AudioRequest& request) {
  if (path.starts_with(kStressPrefix)) {
    return std::make_unique<OwnedRecordingSource>(stress_signal(path, request));
  }
  return std::make_unique<FileSource>(path, request);
}

Recording read_recording(const std::string& path, const AudioRequest& request) {
  if (path.starts_with(kStressPrefix)) return stress_signal(path, request);
  FileSource source(path, request);
  Recording recording;
  std::vector<Word24> block(std::size_t{4096} * request.channels);
  while (const std::size_t count = source.read(block)) {
    recording.words.insert(recording.words.end(), block.data(), block.data() + count);
  }
  recording.summary = source.summary();
  return recording;
}

Recording make_recording(std::string name, std::vector<Word24> words, int sample_rate,
                         int channels) {
  AudioSummary summary{.path = std::move(name),
                       .file_sample_rate = sample_rate,
                       .file_channels = channels,
                       .sample_rate = sample_rate,
                       .channels = channels,
                       .samples = words.size() / channels};
  LevelMeter meter;
  meter.add(words);
  meter.report(summary);
  return {std::move(words), std::move(summary)};
}

std::unique_ptr<AudioSource> play(const Recording& recording) {
  return std::make_unique<RecordingSource>(recording);
}

bool has_audio_extension(const std::string& path) {
  constexpr std::array kExtensions = {".aif", ".aifc", ".aiff", ".au",   ".caf",  ".flac",
                                      ".mp3", ".nist", ".oga",  ".ogg",  ".opus", ".rf64",
                                      ".snd", ".sph",  ".w64",  ".wave", ".wav"};
  return std::ranges::contains(kExtensions, lower_case_extension(path));
}

}  // namespace earsim
