#include "sim/eval/corpus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>

#include "isa/text/input_error.hpp"
#include "isa/text/suggest.hpp"
#include "isa/text/unicode.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

constexpr int kDeepestClassFolder = 8;
constexpr int kFingerprintSeconds = 30;
constexpr std::size_t kFingerprintDigits = 16;

/// Also true of the "._name.wav" files and the folder that macOS adds to archives.
bool is_hidden(const std::string& name) { return name.starts_with('.') || name == "__MACOSX"; }

std::string below(const std::string& folder, const std::string& name) {
  return (std::filesystem::path(folder) / name).string();
}

/// "car/volvo" for "car/volvo_02.wav".
std::string without_take_number(const std::string& name) {
  const std::string stem = std::filesystem::path(name).replace_extension().string();
  const std::size_t last = stem.find_last_not_of("0123456789");
  const bool numbered = last + 1 < stem.size() && (stem[last] == '_' || stem[last] == '-');
  return numbered ? stem.substr(0, last) : stem;
}

/// Clips that differ only in a final number come from one recording. If that would leave fewer
/// than three, the numbers must be serial numbers, and each clip is a recording of its own.
void assign_origins(std::span<Clip> clips) {
  std::set<std::string> origins;
  for (Clip& clip : clips) origins.insert(clip.origin = without_take_number(clip.name));
  if (origins.size() >= 3) return;
  for (Clip& clip : clips) clip.origin = clip.name;
}

void collect_clips(const std::string& folder, int depth, Corpus& corpus,
                   std::vector<std::string>& strays) {
  if (depth > kDeepestClassFolder) {
    throw InputError({below(corpus.folder, folder)},
                     fmt::format("a class may nest {} folders at most", kDeepestClassFolder));
  }
  for (const std::string& entry : list_folder(below(corpus.folder, folder))) {
    const std::string name = below(folder, entry);
    const std::string path = below(corpus.folder, name);
    if (!is_hidden(entry) && is_folder(path)) {
      collect_clips(name, depth + 1, corpus, strays);
    } else if (!is_hidden(entry) && has_audio_extension(entry)) {
      const int label = static_cast<int>(corpus.labels.size()) - 1;
      corpus.clips.push_back({.name = name, .label = label, .path = path});
      // Only workers decode it, but this process must know not to write an output over it.
      const InputFile noted_as_read(path, kLargestStreamedFileBytes);
    } else {
      strays.push_back(name);
    }
  }
}

std::vector<std::string> class_folders(const std::string& folder) {
  if (!is_folder(folder)) throw InputError({folder}, "there is no such folder");
  std::vector<std::string> names = list_folder(folder);
  std::erase_if(names, [&](const std::string& name) {
    return is_hidden(name) || !is_folder(below(folder, name));
  });
  if (!names.empty()) return names;
  throw InputError({folder}, "a corpus needs a sub-folder of audio files for each class");
}

}  // namespace

std::unique_ptr<AudioSource> Clip::open(const AudioRequest& request) const {
  return audio != nullptr ? play(*audio) : open_audio(path, request);
}

void add_remark(std::vector<ClipRemark>& remarks, const std::string& text,
                const std::string& clip) {
  const auto found = std::ranges::find(remarks, text, &ClipRemark::text);
  (found == remarks.end() ? remarks.emplace_back(ClipRemark{text}) : *found).clips.push_back(clip);
}

std::vector<std::string> corpus_classes(const std::string& folder) {
  std::vector<std::string> names = class_folders(folder);
  std::ranges::transform(names, names.begin(), composed);
  return names;
}

Corpus list_corpus(const std::string& folder, const std::vector<std::string>& classes) {
  const std::vector<std::string> present = class_folders(folder);
  Corpus corpus{.folder = folder};
  std::vector<std::string> strays = list_folder(folder);
  std::erase_if(strays, [&](const std::string& name) { return is_folder(below(folder, name)); });
  for (const std::string& given : classes) {
    const std::string name = composed(given);
    const auto found = std::ranges::find(present, name, composed);
    if (found == present.end()) {
      throw InputError({folder}, fmt::format("there is no folder for the class '{}'{}", name,
                                             did_you_mean(name, present)));
    }
    if (std::ranges::count(classes, name, composed) > 1) {
      throw InputError({folder}, fmt::format("the class '{}' is named twice", name));
    }
    corpus.labels.push_back(name);
    const std::size_t first = corpus.clips.size();
    collect_clips(*found, 1, corpus, strays);
    if (corpus.clips.size() == first) {
      throw InputError({below(folder, *found)},
                       fmt::format("the class '{}' has no audio files", name));
    }
    assign_origins(std::span(corpus.clips).subspan(first));
  }
  if (!strays.empty()) corpus.notes.push_back("passed over stray files: " + first_few(strays));
  return corpus;
}

std::vector<Word24> Clip::opening(const AudioRequest& request, int seconds) const {
  const std::unique_ptr<AudioSource> source = open(request);
  const std::size_t second = static_cast<std::size_t>(request.sample_rate) * request.channels;
  std::vector<Word24> words;
  words.reserve(seconds * second);  // and a short clip touches no more of it than it fills
  for (std::size_t full = 0; full == words.size() && full < seconds * second; full += second) {
    words.resize(full + second);
    words.resize(full + source->read(std::span(words).subspan(full)));
  }
  return words;
}

std::string Clip::fingerprint(int sample_rate) const {
  return fingerprint_of(opening({.sample_rate = sample_rate}, kFingerprintSeconds), sample_rate);
}

std::string fingerprint_of(std::span<const Word24> samples, int sample_rate) {
  const auto covered =
      samples.first(std::min<std::size_t>(samples.size(), kFingerprintSeconds * sample_rate));
  const std::string_view bytes(reinterpret_cast<const char*>(covered.data()), covered.size_bytes());
  return content_hash(bytes).substr(0, kFingerprintDigits);
}

}  // namespace earsim
