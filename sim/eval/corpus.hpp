// A corpus: a folder with one sub-folder of audio files for each class.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/audio/source.hpp"

namespace earsim {

struct Clip {
  std::string name;    ///< "class/file.wav"
  std::string origin;  ///< the recording that it was cut from
  int label = 0;       ///< index into Corpus::labels
  std::string path;
  /// If set, this stands for the file. It must suit the firmware's rate and channels.
  std::shared_ptr<const Recording> audio;

  std::unique_ptr<AudioSource> open(const AudioRequest& request) const;
  /// Its first seconds, or all of it if it is shorter.
  std::vector<Word24> opening(const AudioRequest& request, int seconds) const;
  std::string fingerprint(int sample_rate) const;
};

/// What a model records of the audio that it was trained on: one channel, with no gain. It covers
/// the first 30 s, so a copy under another name or in another lossless format is recognised.
std::string fingerprint_of(std::span<const Word24> samples, int sample_rate);

struct Corpus {
  std::string folder;
  std::vector<std::string> labels;
  std::vector<Clip> clips;         ///< by label, then by name
  std::vector<std::string> notes;  ///< for the user: what was passed over
};

/// Something to say about some of the clips.
struct ClipRemark {
  std::string text;
  std::vector<std::string> clips;
};

/// Clips of which the same is said share one remark.
void add_remark(std::vector<ClipRemark>& remarks, const std::string& text, const std::string& clip);

/// The names of a corpus's class folders, sorted. Throws InputError if there is none.
std::vector<std::string> corpus_classes(const std::string& folder);

/// Lists, but does not decode, the audio of those classes. Throws InputError for a class that is
/// missing or empty.
Corpus list_corpus(const std::string& folder, const std::vector<std::string>& classes);

}  // namespace earsim
