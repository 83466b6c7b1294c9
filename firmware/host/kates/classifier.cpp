#include "firmware/host/kates/classifier.hpp"

#include <algorithm>

#include "firmware/host/training/effects.hpp"
#include "firmware/host/training/parallel.hpp"
#include "firmware/host/training/random.hpp"

namespace earsim::host {
namespace {

/// A class with one usable take must never be held out: that fold would have nothing to learn from.
void keep_every_class(std::vector<KatesClip>& clips, const Training& training) {
  for (int label = 0; label < std::ssize(training.labels); ++label) {
    std::vector<int> folds;
    for (const KatesClip& clip : clips) {
      if (clip.label == label && clip.blocks() > 0) folds.push_back(clip.fold);
    }
    if (folds.empty()) {
      throw InputError({training.labels[label]},
                       "this class has no recording of at least 200 ms; add a longer one");
    }
    if (std::ranges::count(folds, folds.front()) < std::ssize(folds)) continue;
    for (KatesClip& clip : clips) {
      if (clip.label == label) clip.fold = kAlwaysTrained;
    }
  }
}

}  // namespace

std::vector<KatesClip> kates_clips(const Training& training) {
  const std::vector<int> folds = assign_folds(training, kKatesFolds);
  std::vector<KatesClip> clips(training.recordings.size());
  parallel_for(clips.size(), training.jobs, [&](std::size_t index) {
    const Recording& recording = training.recordings[index];
    clips[index] = {recording.label, kates_features(recording.samples), folds[index]};
  });
  keep_every_class(clips, training);
  return clips;
}

std::vector<KatesClip> varied_kates_clips(const Training& training) {
  constexpr std::size_t kPieceSamples = 10 * kKatesBlockSamples;
  std::vector<KatesClip> clips = kates_clips(training);
  const std::size_t count = clips.size();
  clips.resize(2 * count);
  parallel_for(count, training.jobs, [&](std::size_t index) {
    const Samples recording = training.recordings[index].samples;
    Random random(training.seed, index);
    std::vector<Word24> samples;
    // Filtered, white noise would be white no longer.
    const bool may_vary = training.labels[clips[index].label] != "white";
    while (may_vary && samples.size() < recording.size()) {
      const std::size_t length = std::min(kPieceSamples, recording.size() - samples.size());
      append_samples(varied_excerpt(recording, length, random), -30, kWordBits, samples);
    }
    clips[count + index] = {clips[index].label, kates_features(samples), clips[index].fold, true};
  });
  return clips;
}

std::vector<KatesClip> clips_outside(std::span<const KatesClip> clips, int fold) {
  std::vector<KatesClip> kept;
  for (const KatesClip& clip : clips) {
    if (clip.fold != fold) kept.push_back(clip);
  }
  return kept;
}

std::vector<double> joined_features(std::span<const KatesClip> clips) {
  std::vector<double> features;
  for (const KatesClip& clip : clips) {
    features.append_range(clip.features);
  }
  return features;
}

std::vector<double> kates_window(std::span<const double> features, std::size_t block, int window) {
  std::vector<double> values;
  values.reserve(window * kKatesFeatures);
  for (int age = window - 1; age >= 0; --age) {
    const std::size_t source = block - std::min<std::size_t>(block, age);
    const auto vector = features.subspan(source * kKatesFeatures, kKatesFeatures);
    values.append_range(vector);
  }
  return values;
}

std::vector<int> KatesClassifier::decisions(std::span<const double> features,
                                            Arithmetic arithmetic) const {
  std::vector<int> decisions(features.size() / kKatesFeatures);
  for (std::size_t block = 0; block < decisions.size(); ++block) {
    decisions[block] = classify(kates_window(features, block, window()), arithmetic).decision;
  }
  return decisions;
}

void KatesClassifier::score(std::span<const KatesClip> clips, int fold,
                            ClassAccuracy& accuracy) const {
  for (const KatesClip& clip : clips) {
    if (clip.fold != fold || clip.varied) continue;
    for (const int decision : decisions(clip.features)) accuracy.add(clip.label, decision);
  }
}

std::vector<std::string> kates_runs(
    const Training& training, std::string_view kind, int runs,
    const std::function<void(std::span<const KatesClip>, std::uint64_t seed, ModelWriter&)>& fit) {
  ModelWriter head(kind, training);
  const std::vector<KatesClip> clips = kates_clips(training);
  UsualRange(joined_features(clips), kKatesFeatures).write(head);
  std::vector<std::string> texts(runs);
  parallel_for(texts.size(), training.jobs, [&](std::size_t run) {
    ModelWriter writer = head;
    fit(clips, Random(training.seed, run).next(), writer);
    texts[run] = writer.finish();
  });
  return texts;
}

std::vector<double> cross_validate(
    const Training& training, std::size_t candidates,
    const std::function<void(std::size_t candidate, int fold, ClassAccuracy&)>& score) {
  std::vector<ClassAccuracy> tallies(candidates * kKatesFolds,
                                     ClassAccuracy(training.labels.size()));
  parallel_for(tallies.size(), training.jobs, [&](std::size_t task) {
    score(task / kKatesFolds, static_cast<int>(task % kKatesFolds), tallies[task]);
  });
  std::vector<double> accuracies;
  for (std::size_t first = 0; first < tallies.size(); first += kKatesFolds) {
    for (int fold = 1; fold < kKatesFolds; ++fold) tallies[first].add(tallies[first + fold]);
    if (const std::optional<double> mean = tallies[first].mean()) accuracies.push_back(*mean);
  }
  return accuracies;
}

}  // namespace earsim::host
