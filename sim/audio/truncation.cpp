// libsndfile reads what is there of a short file, and reports no error; mostly only its log tells.
#include "sim/audio/truncation.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string_view>

#include "isa/text/text_file.hpp"

namespace earsim {
namespace {

/// A program that writes to a pipe cannot know the length, and states one of about 2 or 4 GiB:
/// sox 0x7FFFF000 (0x7F000000 in AIFF), arecord 0x80000000, ffmpeg 0xFFFFFFFF.
bool stands_for_unknown_length(std::uint64_t bytes) {
  return (bytes >= 0x7E000000 && bytes <= 0x80001000) || bytes >> 16 == 0xFFFF;
}

/// The number that follows `label` in `text`, or 0.
std::uint64_t number_after(std::string_view text, std::string_view label) {
  const std::size_t at = text.find(label);
  std::uint64_t number = 0;
  if (at != std::string_view::npos) {
    std::from_chars(text.data() + at + label.size(), text.data() + text.size(), number);
  }
  return number;
}

/// For lines such as "data : 32000 (should be 9956)".
bool reports_missing_samples(std::string_view line) {
  if (line.contains("Last page lacks an end-of-stream bit")) return true;
  const bool sizes_samples = line.starts_with("data ") || line.starts_with("riff ") ||
                             line.starts_with(" SSND ") || line.starts_with("  Data Size ");
  if (!sizes_samples || !line.contains("should be")) return false;
  const std::uint64_t stated = number_after(line, ": ");
  return stated > number_after(line, "should be ") && !stands_for_unknown_length(stated);
}

/// From the size of the data chunk. The log tells that too, unless notes before the chunk have
/// filled its 2 KiB. 0 for a compressed file, whose samples have no whole number of bytes.
std::uint64_t stated_wav_samples(const SoundFile& sound) {
  SF_CHUNK_INFO chunk{.id = "data", .id_size = 4};
  const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(sound.handle(), &chunk);
  if (found == nullptr || sf_get_chunk_size(found, &chunk) != SF_ERR_NO_ERROR) return 0;
  const auto [bytes, rest] = std::div(sf_current_byterate(sound.handle()), sound.info().samplerate);
  if (bytes <= 0 || rest != 0 || stands_for_unknown_length(chunk.datalen)) return 0;
  return chunk.datalen / bytes;
}

std::uint64_t stated_samples(const InputFile& input, const SoundFile& sound, std::string_view log) {
  const SF_INFO& info = sound.info();
  const int container = info.format & SF_FORMAT_TYPEMASK;
  if (container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX) return stated_wav_samples(sound);
  if (container == SF_FORMAT_NIST) {  // libsndfile takes the count from the size of the file.
    std::string header(1024, '\0');
    input.read_at(0, header);
    return number_after(header, "sample_count -i ");
  }
  if (container == SF_FORMAT_RF64) {  // Likewise. Writers get the header's own count wrong.
    const auto bytes = static_cast<std::int64_t>(number_after(log, "Data size : "));
    return bytes < 0 ? 0
                     : bytes / std::max<std::uint64_t>(number_after(log, "Block Align   : "), 1);
  }
  if (container == SF_FORMAT_MPEG) {  // Without such a tag the count is a guess from the bit rate.
    std::string start(1U << 16, '\0');
    input.read_at(0, start);
    if (!start.contains("Xing") && !start.contains("Info")) return 0;
  }
  return info.frames == SF_COUNT_MAX ? 0 : info.frames;
}

}  // namespace

bool was_truncated(const InputFile& input, const SoundFile& sound, std::uint64_t samples) {
  const std::string log = sound.log();
  for (const std::string_view line : split_lines(log)) {
    if (reports_missing_samples(line)) return true;
  }
  // This is also said of a whole Ogg file that has one page of audio, whose length is then known.
  const bool ends_inside_page =
      log.contains("without an End-Of-Stream flag") && sound.info().frames == SF_COUNT_MAX;
  return ends_inside_page || samples < stated_samples(input, sound, log);
}

}  // namespace earsim
