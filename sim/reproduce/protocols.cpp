#include "sim/reproduce/protocols.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "firmware/host/training/random.hpp"
#include "isa/text/input_error.hpp"

namespace earsim {
namespace {

constexpr double kTrainingShare = 0.74;
constexpr std::size_t kPiecesPerClass = 37;
constexpr std::size_t kTrainingPieces = 25;

Clip piece_of(const Clip& clip, std::size_t first, std::size_t end) {
  const std::vector<Word24>& words = clip.audio->words;
  const std::string name = fmt::format("{} from sample {}", clip.name, first);
  Recording audio = make_recording(name, {words.begin() + first, words.begin() + end},
                                   clip.audio->summary.sample_rate, 1);
  return {.name = name,
          .origin = clip.origin,
          .label = clip.label,
          .audio = std::make_shared<Recording>(std::move(audio))};
}

/// The clips of each recording of a class, with the recordings in a random order.
std::vector<std::vector<Clip>> shuffled_recordings(const Corpus& corpus, int label,
                                                   host::Random& random) {
  std::vector<std::vector<Clip>> recordings;
  for (const Clip& clip : corpus.clips) {
    if (clip.label != label) continue;
    if (recordings.empty() || recordings.back().back().origin != clip.origin) {
      recordings.emplace_back();
    }
    recordings.back().push_back(clip);
  }
  random.shuffle(recordings);
  return recordings;
}

Split empty_split(const Corpus& corpus) {
  const Corpus empty{corpus.folder, corpus.labels};
  return {empty, empty};
}

/// Takes more recordings than the usual few only if those are too short.
std::vector<Clip> seconds_of_class(const Corpus& corpus, int label, host::Random& random) {
  std::vector<Clip> pieces;
  std::size_t used = 0;
  for (const std::vector<Clip>& recording : shuffled_recordings(corpus, label, random)) {
    if (used++ >= kRecordingsPerClass && pieces.size() >= kPiecesPerClass) break;
    for (const Clip& clip : recording) {
      const std::size_t second = clip.audio->summary.sample_rate;
      for (std::size_t end = second; end <= clip.audio->words.size(); end += second) {
        pieces.push_back(piece_of(clip, end - second, end));
      }
    }
  }
  if (pieces.size() < kPiecesPerClass) {
    throw InputError({corpus.folder},
                     fmt::format("the paper's protocol needs {} s of the class '{}'",
                                 kPiecesPerClass, corpus.labels[label]));
  }
  random.shuffle(pieces);
  pieces.resize(kPiecesPerClass);
  return pieces;
}

}  // namespace

Corpus decoded(Corpus corpus, const AudioRequest& request) {
  for (Clip& clip : corpus.clips) {
    clip.audio = std::make_shared<Recording>(read_recording(clip.path, request));
  }
  return corpus;
}

Split split_within_clips(const Corpus& decoded_corpus, std::uint64_t seed) {
  host::Random random(seed);
  Split split = empty_split(decoded_corpus);
  for (int label = 0; label < std::ssize(decoded_corpus.labels); ++label) {
    auto recordings = shuffled_recordings(decoded_corpus, label, random);
    recordings.resize(std::min(recordings.size(), kRecordingsPerClass));
    for (const std::vector<Clip>& recording : recordings) {
      for (const Clip& clip : recording) {
        const std::size_t length = clip.audio->words.size();
        const auto cut = static_cast<std::size_t>(kTrainingShare * static_cast<double>(length));
        split.train.clips.push_back(piece_of(clip, 0, cut));
        split.test.clips.push_back(piece_of(clip, cut, length));
      }
    }
  }
  return split;
}

Split split_into_seconds(const Corpus& decoded_corpus, std::uint64_t seed) {
  host::Random random(seed);
  Split split = empty_split(decoded_corpus);
  for (int label = 0; label < std::ssize(decoded_corpus.labels); ++label) {
    const std::vector<Clip> pieces = seconds_of_class(decoded_corpus, label, random);
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      (index < kTrainingPieces ? split.train : split.test).clips.push_back(pieces[index]);
    }
  }
  return split;
}

}  // namespace earsim
