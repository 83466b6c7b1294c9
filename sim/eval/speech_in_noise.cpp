#include "sim/eval/speech_in_noise.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/host/training/effects.hpp"
#include "sim/eval/evaluation.hpp"
#include "sim/host/bytes.hpp"
#include "sim/host/workers.hpp"

namespace earsim {
namespace {

constexpr std::string_view kSpeechInNoiseFlag = "speech_in_noise";
/// These bound the time that a large corpus takes.
constexpr std::size_t kMostMixturesOfANoise = 20;
constexpr int kMostMixtureSeconds = 15;
/// A mixture has the RMS of its speech, but no more than this, so that its peaks fit.
constexpr double kLoudestMixture = 0.1;

struct ClipPair {
  const Clip* speech;
  const Clip* noise;
};

std::vector<const Clip*> clips_named(const Corpus& corpus, std::string_view label) {
  std::vector<const Clip*> clips;
  for (const Clip& clip : corpus.clips) {
    if (corpus.labels[clip.label] == label) clips.push_back(&clip);
  }
  return clips;
}

/// Pairs each noise class's clips with the speech clips, going round the shorter list again.
std::vector<ClipPair> plan_pairs(const Corpus& corpus, const std::vector<SpeechInNoiseRow>& rows) {
  const std::vector<const Clip*> speech = clips_named(corpus, "speech");
  std::vector<ClipPair> pairs;
  for (const SpeechInNoiseRow& row : rows) {
    if (row.mixed.empty()) continue;
    const std::vector<const Clip*> noise = clips_named(corpus, row.label);
    const std::size_t count =
        std::min(std::max(speech.size(), noise.size()), kMostMixturesOfANoise);
    for (std::size_t pair = 0; pair < count; ++pair) {
      pairs.push_back({speech[pair % speech.size()], noise[pair % noise.size()]});
    }
  }
  return pairs;
}

/// Decodes a pair once, for all ratios.
class Mixer {
 public:
  Mixer(const ClipPair& pair, const AudioRequest& request)
      : name_(pair.speech->name), request_(request) {
    AudioRequest mono = request;
    mono.channels = 1;
    const Recording speech =
        make_recording(name_, pair.speech->opening(mono, kMostMixtureSeconds), mono.sample_rate, 1);
    level_db_ = 20 * std::log10(std::min(speech.summary.rms, kLoudestMixture));
    speech_ = host::excerpt(speech.words, speech.words.size());
    noise_ = host::excerpt(pair.noise->opening(mono, kMostMixtureSeconds), speech_.size());
  }

  Recording at_ratio(int ratio_db) const {
    host::Sound sound = speech_;
    host::mix(sound, noise_, ratio_db);
    std::vector<Word24> mono;
    mono.reserve(sound.size());
    host::append_samples(sound, level_db_, kWordBits, mono);
    const std::size_t channels = request_.channels;
    std::vector<Word24> words(mono.size() * channels);
    for (std::size_t input = 0; input < channels; ++input) {
      for (std::size_t sample = 0; sample < mono.size(); ++sample)
        words[sample * channels + input] = mono[sample];
    }
    return make_recording(name_, std::move(words), request_.sample_rate, request_.channels);
  }

 private:
  std::string name_;
  AudioRequest request_;
  double level_db_;
  host::Sound speech_;
  host::Sound noise_;
};

}  // namespace

void FlagCount::add(const Outcome& outcome) {
  frames += static_cast<double>(outcome.frames);
  const auto flag = std::ranges::find(outcome.flags, kSpeechInNoiseFlag, &FlagChanges::name);
  if (flag == outcome.flags.end()) return;
  for (const DecisionChange& change : flag->changes) {
    const auto rest = static_cast<double>(outcome.frames - std::min(change.frame, outcome.frames));
    on += change.value > 0 ? rest : -rest;
  }
}

std::vector<SpeechInNoiseRow> speech_in_noise_rows(const Image& image, const Corpus& corpus) {
  const bool has_flag = std::ranges::any_of(image.marks, [](const Mark& mark) {
    return mark.kind == Mark::Kind::kDecision && mark.name == kSpeechInNoiseFlag;
  });
  std::vector<SpeechInNoiseRow> rows;
  if (!has_flag || !std::ranges::contains(corpus.labels, "speech")) return rows;
  for (const std::string& label : corpus.labels) {
    const bool is_noise = label != "speech" && label != "music";
    rows.push_back({label, {}, std::vector<FlagCount>(is_noise ? kSpeechRatios.size() : 0)});
  }
  return rows;
}

void score_speech_in_noise(const Design& design, const Image& image, const Corpus& corpus,
                           const EvaluationOptions& options, Evaluation& evaluation) {
  const std::vector<ClipPair> pairs = plan_pairs(corpus, evaluation.speech_in_noise);
  const auto run_pair = [&](std::size_t index) {
    const Mixer mixer(pairs[index], audio_request(design));
    std::string bytes;
    for (const int ratio_db : kSpeechRatios) {
      const Recording mixture = mixer.at_ratio(ratio_db);
      const std::string outcome = in_worker([&] {
        return outcome_bytes(simulate(design, image, *play(mixture), {.engine = options.engine}));
      });
      append_bytes(bytes, outcome, nullptr);
    }
    return bytes;
  };
  const std::vector<JobOutcome> jobs =
      run_jobs_with_progress(options.progress_label, pairs.size(), options.jobs, run_pair);
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const auto& [speech, noise] = pairs[index];
    std::string_view rest = jobs[index].value();
    for (FlagCount& count : evaluation.speech_in_noise[noise->label].mixed) {
      std::string bytes;
      take_bytes(rest, bytes, nullptr);
      const Outcome outcome = outcome_from_bytes(bytes);
      count.add(outcome);
      evaluation.add_failure(outcome, speech->name + " with " + noise->name);
    }
  }
}

}  // namespace earsim
