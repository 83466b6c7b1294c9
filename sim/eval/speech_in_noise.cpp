#include "sim/eval/speech_in_noise.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/host/training/effects.hpp"
#include "sim/eval/evaluation.hpp"
#include "sim/host/workers.hpp"

namespace earsim {
namespace {

constexpr std::string_view kSpeechInNoiseFlag = "speech_in_noise";
/// These bound the time that a large corpus takes.
constexpr std::size_t kMostMixturesOfANoise = 20;
constexpr int kMostMixtureSeconds = 15;
/// A mixture has the RMS of its speech, but no more than this, so that its peaks fit.
constexpr double kLoudestMixture = 0.1;

struct Mixture {
  const Clip* speech;
  const Clip* noise;
  std::size_t ratio;  ///< index into kSpeechRatios
};

std::vector<const Clip*> clips_named(const Corpus& corpus, std::string_view label) {
  std::vector<const Clip*> clips;
  for (const Clip& clip : corpus.clips) {
    if (corpus.labels[clip.label] == label) clips.push_back(&clip);
  }
  return clips;
}

/// Pairs each noise class's clips with the speech clips, going round the shorter list again.
std::vector<Mixture> plan_mixtures(const Corpus& corpus,
                                   const std::vector<SpeechInNoiseRow>& rows) {
  const std::vector<const Clip*> speech = clips_named(corpus, "speech");
  std::vector<Mixture> mixtures;
  for (const SpeechInNoiseRow& row : rows) {
    const std::vector<const Clip*> noise = clips_named(corpus, row.label);
    const std::size_t pairs =
        std::min(std::max(speech.size(), noise.size()), kMostMixturesOfANoise);
    for (std::size_t pair = 0; pair < pairs; ++pair) {
      for (std::size_t ratio = 0; ratio < row.mixed.size(); ++ratio) {
        mixtures.push_back({speech[pair % speech.size()], noise[pair % noise.size()], ratio});
      }
    }
  }
  return mixtures;
}

Recording opening_of(const Clip& clip, AudioRequest request) {
  request.channels = 1;
  std::vector<Word24> words(kMostMixtureSeconds * request.sample_rate);
  words.resize(clip.open(request)->read(words));
  return make_recording(clip.name, std::move(words), request.sample_rate, 1);
}

Recording mixed_recording(const Mixture& mixture, const AudioRequest& request) {
  const Recording speech = opening_of(*mixture.speech, request);
  const std::size_t length = speech.words.size();
  host::Sound sound = host::excerpt(speech.words, length);
  host::mix(sound, host::excerpt(opening_of(*mixture.noise, request).words, length),
            kSpeechRatios[mixture.ratio]);
  std::vector<Word24> mono;
  host::append_samples(sound, 20 * std::log10(std::min(speech.summary.rms, kLoudestMixture)),
                       kWordBits, mono);
  std::vector<Word24> words;
  for (const Word24 word : mono) words.insert(words.end(), request.channels, word);
  return make_recording(mixture.speech->name, std::move(words), request.sample_rate,
                        request.channels);
}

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
  if (!has_flag || std::ranges::count(corpus.labels, "speech") == 0) return rows;
  for (const std::string& label : corpus.labels) {
    const bool is_noise = label != "speech" && label != "music";
    rows.push_back({label, {}, std::vector<FlagCount>(is_noise ? kSpeechRatios.size() : 0)});
  }
  return rows;
}

void score_speech_in_noise(const Design& design, const Image& image, const Corpus& corpus,
                           const EvaluationOptions& options, Evaluation& evaluation) {
  const std::vector<Mixture> mixtures = plan_mixtures(corpus, evaluation.speech_in_noise);
  const std::vector<JobOutcome> jobs = run_jobs_with_progress(
      options.progress_label, mixtures.size(), options.jobs, [&](std::size_t index) {
        const Recording recording = mixed_recording(mixtures[index], audio_request(design));
        return outcome_bytes(simulate(design, image, *play(recording), {.engine = options.engine}));
      });
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const auto& [speech, noise, ratio] = mixtures[index];
    const Outcome outcome = outcome_from_bytes(jobs[index].value());
    evaluation.speech_in_noise[noise->label].mixed[ratio].add(outcome);
    evaluation.add_failure(outcome, speech->name + " with " + noise->name);
  }
}

}  // namespace earsim
