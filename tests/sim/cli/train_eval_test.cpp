#include <fmt/format.h>

#include <filesystem>

#include "support/signals.hpp"

namespace earsim::test {
namespace {

/// Two classes that any classifier can tell apart, in train/ and test/.
void write_noise_corpus(const TemporaryFolder& folder) {
  std::uint64_t seed = 0;
  for (const char* split : {"train", "test"}) {
    for (const char* file : {"a.wav", "b.WAV", "c.flac"}) {
      write_signal(folder, fmt::format("{}/café noise/{}", split, file), 1,
                   noise_signal(++seed, 0.9));
      write_signal(folder, fmt::format("{}/hiss/{}", split, file), 1, noise_signal(++seed, -0.5));
    }
  }
}

}  // namespace

TEST_CASE("folders of audio become a model, and then its accuracy", "[eval]") {
  const TemporaryFolder folder;
  write_noise_corpus(folder);
  folder.write("train/hiss/.DS_Store", "x");
  folder.write("train/hiss/notes.txt", "x");
  const std::string model = folder.path("my.mmf");
  const ProcessResult trained =
      run_earsim({"train", "hmm", "--corpus", folder.path("train"), "-o", model});
  REQUIRE(trained.status == 0);
  CHECK_THAT(trained.errors, ContainsText("classes (every folder): café noise, hiss"));
  CHECK_THAT(trained.errors, ContainsText("stray files: hiss/.DS_Store, hiss/notes.txt\n"));

  write_signal(folder, "test/wind/a.wav", 1, noise_signal(99));
  const auto scoring = [&](const char* split, const std::vector<std::string>& more = {}) {
    std::vector<std::string> words{"eval", "--model", model, "--corpus", folder.path(split)};
    words.append_range(more);
    return words;
  };
  nlohmann::json json = earsim_json(scoring("test", {"--jobs", "2"}));
  // The first decision comes three frames late, and those frames count as wrong.
  CHECK(json["accuracy"]["frame"].get<double>() == Approx(246.0 / 249));
  CHECK(json["accuracy"]["clip"] == 1);
  CHECK(json["confusion"]["hiss"]["café noise"] == 0);
  CHECK(json["clips"].size() == 6);
  CHECK(json["stream"]["changes_missed"] == 0);
  CHECK_THAT(json["notes"].dump(), ContainsText("model lacks them: wind"));

  nlohmann::json serial = earsim_json(scoring("test", {"--jobs", "1"}));
  json.erase("host");
  serial.erase("host");
  CHECK(json == serial);
  CHECK(earsim_json(scoring("test", {"--skip", "100ms"}))["accuracy"]["frame"] == 1);
  CHECK_FALSE(earsim_json(scoring("test", {"--set", "clock=0.32MHz"}), 1)["failures"].empty());

  check_refused(scoring("train"), "the model was trained on this audio");
  CHECK(earsim_json(scoring("train", {"--allow-training-audio"}))["accuracy"]["clip"] == 1);
  check_refused({"eval", "ann", "--model", model, "--corpus", folder.path("test")}, "my.mmf");
  folder.write("test/hiss/broken.wav", "words");
  check_refused(scoring("test"), "hiss/broken.wav: error:");
}

TEST_CASE("a corpus that cannot be used is refused by name", "[eval]") {
  const TemporaryFolder folder;
  write_noise_corpus(folder);
  const auto training = [&](const char* firmware, const char* classes) {
    return std::vector<std::string>{"train",     firmware, "--corpus", folder.path("train"),
                                    "--classes", classes,  "-o",       folder.path("model")};
  };
  folder.write("train/wind/notes.txt", "x");
  check_refused(training("hmm", "hiss,wind"), "the class 'wind' has no audio files");
  check_refused(training("hmm", "hiss,hizs"), "did you mean 'hiss'?");
  check_refused(training("hmm", "hiss"), "two classes or more");
  check_refused(training("fir", "hiss"), "no model that earsim can train");
  CHECK_FALSE(std::filesystem::exists(folder.path("model")));
  check_refused({"eval", "--corpus", folder.path("test")},
                "no folder here is a class of the model");
  check_refused({"eval", "--corpus", folder.path("test/hiss")}, "a sub-folder");
  check_refused({"eval", "fir", "--corpus", folder.path("test")}, "nothing to score");
}

}  // namespace earsim::test
