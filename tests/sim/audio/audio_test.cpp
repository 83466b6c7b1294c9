#include <sndfile.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <numbers>

#include "sim/audio/source.hpp"
#include "sim/audio/writer.hpp"
#include "sim/host/workers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace earsim {
namespace {

using Lines = std::vector<std::string>;
using Words = std::vector<Word24>;
constexpr int kFloatWav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
constexpr int kShortWav = SF_FORMAT_WAV | SF_FORMAT_PCM_16;

std::string save(const std::string& path, const std::vector<float>& values, int format,
                 int rate = 16000, int channels = 1) {
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  REQUIRE(file != nullptr);
  sf_command(file, SFC_SET_CLIPPING, nullptr, SF_TRUE);  // Also makes full scale 2^15 exactly.
  sf_write_float(file, values.data(), static_cast<sf_count_t>(values.size()));
  sf_close(file);
  return path;
}

/// Two seconds at half of full scale, in steps that 16 bits hold exactly.
std::vector<float> tone(int rate, double hertz = 1000) {
  std::vector<float> values(2 * rate);
  for (int i = 0; i < 2 * rate; ++i) {
    values[i] = std::round(16384 * std::sin(2 * std::numbers::pi * hertz * i / rate)) / 32768;
  }
  return values;
}

TEST_CASE("every format gives the same audio, and a cut file is reported", "[audio]") {
  const test::TemporaryFolder folder;
  const Recording clean = read_recording(save(folder.path("a.wav"), tone(16000), kShortWav), {});
  CHECK(clean.words[4] == 1 << 22);
  CHECK(clean.summary.peak == 0.5);
  CHECK(clean.summary.rms == Approx(0.5 / std::sqrt(2)).epsilon(1e-4));

  const int format = GENERATE(as<int>{}, +kShortWav, +kFloatWav, SF_FORMAT_WAVEX | SF_FORMAT_PCM_32,
                              SF_FORMAT_RF64 | SF_FORMAT_DOUBLE, SF_FORMAT_W64 | SF_FORMAT_PCM_16,
                              SF_FORMAT_AU | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_24,
                              SF_FORMAT_AIFF | SF_FORMAT_PCM_24, SF_FORMAT_NIST | SF_FORMAT_PCM_16);
  CAPTURE(format);
  const std::string path = save(folder.path("Café take 1.WAV"), tone(16000), format);
  const Recording whole = read_recording(path, {});
  CHECK((whole.words == clean.words));
  CHECK(whole.summary.rms == clean.summary.rms);
  CHECK(whole.summary.notes().empty());

  std::filesystem::resize_file(path, std::filesystem::file_size(path) * 2 / 3);
  const Recording cut = read_recording(path, {});
  CHECK(cut.summary.truncated);
  CHECK(std::equal(cut.words.begin(), cut.words.end(), clean.words.begin()));
}

TEST_CASE("a cut WAV file is reported, however many notes come before its samples", "[audio]") {
  const test::TemporaryFolder folder;
  std::string bytes = read_file(save(folder.path("a.wav"), tone(16000), kShortWav));
  for (int note = 0; note < 300; ++note) bytes.insert(bytes.find("data"), "JUNK\2\0\0\0ab", 10);
  CHECK_FALSE(read_recording(folder.write("whole.wav", bytes), {}).summary.truncated);
  bytes.resize(bytes.size() - 2);
  CHECK(read_recording(folder.write("cut.wav", bytes), {}).summary.truncated);
}

TEST_CASE("MP3 and Ogg are read, and reported when cut", "[audio]") {
  const test::TemporaryFolder folder;
  const int format = GENERATE(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
                              SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS);
  CAPTURE(format);
  const Recording demo = read_recording(kDemoAudioPath, {});
  std::vector<float> values(64000);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = to_real(demo.words[i]);
  const std::string path = save(folder.path("lossy"), values, format);
  const AudioSummary whole = read_recording(path, {}).summary;
  const AudioSummary clean =
      read_recording(save(folder.path("clean"), values, kFloatWav), {}).summary;
  CHECK(whole.seconds() == Approx(4).margin(0.1));
  CHECK(whole.rms == Approx(clean.rms).epsilon(0.1));
  CHECK_FALSE(whole.truncated);
  std::filesystem::resize_file(path, std::filesystem::file_size(path) * 3 / 4);
  CHECK(read_recording(path, {}).summary.truncated);
  values.resize(4800);
  CHECK_FALSE(read_recording(save(folder.path("short"), values, format), {}).summary.truncated);
}

TEST_CASE("a file that was written to a pipe, with no length, is whole", "[audio]") {
  const test::TemporaryFolder folder;
  const std::string path = save(folder.path("a.wav"), tone(16000), kShortWav);
  const Recording clean = read_recording(path, {});
  const std::string length = GENERATE(std::string("\x00\xF0\xFF\x7F", 4), "\xFF\xFF\xFF\xFF");
  const std::string piped =
      folder.write("piped.wav", read_file(path).replace(4, 4, length).replace(40, 4, length));
  CHECK(in_worker([&] {
          // NOLINTNEXTLINE(bugprone-command-processor): it takes a real pipe.
          ::dup2(::fileno(::popen(shell_line({"cat", piped}).c_str(), "r")), 0);
          const Recording first = read_recording("-", {});
          const bool whole = first.words == clean.words && !first.summary.truncated;
          return whole && read_recording("-", {}).words == clean.words ? "same" : "different";
        }) == "same");
}

TEST_CASE("resampling repeats, keeps time and level, and removes what would alias", "[audio]") {
  const test::TemporaryFolder folder;
  const int rate = GENERATE(8000, 44100, 48000);
  const std::string path = save(folder.path("a.wav"), tone(rate), kShortWav, rate);
  const Recording first = read_recording(path, {});
  REQUIRE(first.words.size() == 32000);
  CHECK((first.words == read_recording(path, {}).words));
  CHECK(to_real(first.words[16004]) == Approx(0.5).margin(1e-3));
  CHECK(to_real(first.words[16008]) == Approx(0).margin(1e-3));
  CHECK(first.summary.notes() ==
        Lines{"resampled from " + std::to_string(rate) + " Hz to 16000 Hz"});

  save(path, std::vector<float>(rate), kShortWav, rate);
  CHECK((read_recording(path, {}).words == Words(16000)));
  save(path, tone(48000, 9000), kShortWav, 48000);
  CHECK(std::abs(to_real(read_recording(path, {}).words[16004])) < 1e-4);
}

TEST_CASE("channels feed inputs in order, and a mono file feeds all", "[audio]") {
  const test::TemporaryFolder folder;
  const int format = GENERATE(+kShortWav, +kFloatWav);
  constexpr Word24 kEighth = 1 << 20;
  const auto feed = [&](int in_file, int inputs) {
    std::vector<float> values(2 * in_file);
    for (int i = 0; i < 2 * in_file; ++i) values[i] = static_cast<float>(i + 1) / 8;
    Recording recording = read_recording(save(folder.path("a.wav"), values, format, 16000, in_file),
                                         {.channels = inputs});
    for (Word24& word : recording.words) word /= kEighth;
    return std::pair(recording.words, recording.summary.notes().at(0));
  };
  using Fed = std::pair<Words, std::string>;
  CHECK(feed(1, 2) == Fed({1, 1, 2, 2}, "the one channel feeds inputs 1 and 2"));
  CHECK(feed(2, 1) == Fed({1, 3}, "channel 1 feeds input 1; channel 2 is not used"));
  CHECK(feed(3, 3) == Fed({1, 2, 3, 4, 5, 6}, "channels 1 to 3 feed inputs 1 to 3"));
  CHECK(feed(2, 4) == Fed({1, 2, 0, 0, 3, 4, 0, 0},
                          "channels 1 and 2 feed inputs 1 and 2; inputs 3 and 4 are silent"));
}

TEST_CASE("over-range samples clip and are counted", "[audio]") {
  const test::TemporaryFolder folder;
  const std::string path = save(folder.path("a.wav"), {0.0625, -1, 1.5, -3e38, 0.25}, kFloatWav);
  const Recording plain = read_recording(path, {});
  CHECK(plain.words == Words{1 << 19, kWordMin, kWordMax, kWordMin, 1 << 21});
  CHECK(plain.summary.notes() == Lines{"2 over-range samples were clipped"});
  const Recording louder = read_recording(path, {.gain_db = 20});
  CHECK(louder.words[0] == 10 << 19);
  CHECK(louder.summary.clipped == 4);
}

TEST_CASE("audio that cannot give a result is refused with the cause", "[audio]") {
  const test::TemporaryFolder folder;
  const std::string path = folder.path("a.wav");
  const auto read = [](const std::string& file) { read_recording(file, {.least_samples = 3}); };
  CHECK_THROWS_WITH(read(folder.write("a.wav", "")), ContainsText("the file is empty"));
  CHECK_THROWS_WITH(read(folder.write("a.wav", "notes on the takes")), ContainsText("as audio"));
  CHECK_THROWS_WITH(read(save(path, {}, kShortWav)), ContainsText("holds no samples"));
  CHECK_THROWS_WITH(read(save(path, {0, 0}, kShortWav)), ContainsText("one frame: 2 of 3"));
  CHECK_THROWS_WITH(read(save(path, {0}, kShortWav, 44100)), ContainsText("one frame: 0 of 3"));
  CHECK_THROWS_WITH(read(save(path, {0, NAN, 0}, kFloatWav)),
                    ContainsText("sample 1 of channel 1, at 0.000 s, is NaN"));
  CHECK_THROWS_WITH(read(save(path, {0, 0, INFINITY}, kFloatWav)), ContainsText("infinite"));
  CHECK_THROWS_WITH(read(save(path, {0, 0, 0}, kShortWav, 1)), ContainsText("sample rate, 1 Hz"));
}

TEST_CASE("written audio reads back word for word", "[audio]") {
  const test::TemporaryFolder folder;
  const std::string path = folder.path(GENERATE("a.wav", "a.FLAC", "a.aiff"));
  Words words{kWordMin, kWordMax};
  for (int i = 0; i < 60'000; ++i) words.push_back(wrap_word(std::int64_t{i} * 1234567));
  AudioWriter writer(path, 20000, 2);
  for (std::size_t at = 0; at < words.size(); at += 2) writer.write({&words[at], 2});
  CHECK_FALSE(is_file(path));
  writer.commit();
  const Recording recording = read_recording(path, {.sample_rate = 20000, .channels = 2});
  CHECK((recording.words == words));
  CHECK(recording.summary.rms == make_recording("", words, 20000, 2).summary.rms);
  CHECK_THROWS_WITH(AudioWriter(folder.path("a.mp3"), 16000, 1), ContainsText("use .wav"));
}

TEST_CASE("the files of public test suites are read", "[audio]") {
  REQUIRE_SHARED();
  int files = 0;
  for (const std::string& name : list_folder(test::shared_path("formats"))) {
    if (!has_audio_extension(name)) continue;
    CAPTURE(name);
    ++files;
    const std::string path = test::shared_path("formats/" + name);
    SF_INFO info{};
    sf_close(sf_open(path.c_str(), SFM_READ, &info));
    const AudioSummary summary = read_recording(path, {.sample_rate = 192000}).summary;
    CHECK(summary.samples == Approx(info.frames * 192000.0 / info.samplerate).margin(1));
    CHECK_FALSE(summary.truncated);
  }
  CHECK(files > 20);
}

}  // namespace
}  // namespace earsim
