#include "sim/eval/evaluation.hpp"

#include "isa/assembler/assembler.hpp"
#include "support/signals.hpp"

namespace earsim::test {

TEST_CASE("the joined stream is the same in whichever order the classes are listed", "[eval]") {
  const TemporaryFolder folder;
  write_signal(folder, "speech/a.wav", 0.3, tone_signal(300, 0.1));
  write_signal(folder, "music/a.wav", 0.4, tone_signal(2000, 0.1));
  write_signal(folder, "car/a.wav", 0.5, noise_signal(1, 0.98));
  const Design design = resolve({});
  const Image image = assemble(assembly_input(design));
  const auto stream_of = [&](const std::vector<std::string>& classes) {
    const Corpus corpus = list_corpus(folder.path(), classes);
    return outcome_bytes(evaluate(design, image, corpus, {}).stream.value_or(Outcome()));
  };
  CHECK(stream_of({"car", "music", "speech"}) == stream_of({"speech", "car", "music"}));
}

TEST_CASE("a clip's fingerprint covers its first 30 s, however it was read", "[eval]") {
  constexpr int kRate = 100;
  const auto fingerprint = [&](double seconds) {
    const TemporaryFolder folder;
    const Clip clip{.path = write_signal(folder, "a.wav", seconds, noise_signal(1), kRate)};
    std::string streamed = clip.fingerprint(kRate);
    CHECK(streamed == fingerprint_of(read_recording(clip.path, {kRate}).words, kRate));
    return streamed;
  };
  CHECK(fingerprint(30) == fingerprint(31.5));
  CHECK(fingerprint(30) != fingerprint(29.99));
  CHECK(fingerprint(2) != fingerprint(2.01));
}

}  // namespace earsim::test
