#include "sim/eval/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "firmware/host/training/random.hpp"
#include "sim/host/workers.hpp"
#include "sim/run/result.hpp"

namespace earsim {
namespace {

/// Plays clips one after another, opening each in its turn.
class JoinedClips : public AudioSource {
 public:
  JoinedClips(const Corpus& corpus, const std::vector<std::size_t>& order, AudioRequest request)
      : corpus_(corpus), order_(order), request_(request) {
    total_ = {corpus.folder, request.sample_rate, request.channels, request.sample_rate,
              request.channels};
  }

  std::size_t read(std::span<Word24> words) override {
    std::size_t count = 0;
    while (count < words.size() && next_ < order_.size()) {
      if (playing_ == nullptr) playing_ = corpus_.clips[order_[next_]].open(request_);
      count += playing_->read(words.subspan(count));
      if (count < words.size()) finish_clip();
    }
    return count;
  }

  AudioSummary summary() const override { return total_; }

 private:
  void finish_clip() {
    const AudioSummary clip = playing_->summary();
    energy_ += clip.rms * clip.rms * static_cast<double>(clip.samples);
    total_.samples += clip.samples;
    total_.clipped += clip.clipped;
    total_.peak = std::max(total_.peak, clip.peak);
    total_.rms = std::sqrt(energy_ / static_cast<double>(total_.samples));
    playing_.reset();
    ++next_;
  }

  const Corpus& corpus_;
  const std::vector<std::size_t>& order_;
  AudioRequest request_;
  std::size_t next_ = 0;
  std::unique_ptr<AudioSource> playing_;
  AudioSummary total_;
  double energy_ = 0;
};

std::vector<std::size_t> stream_order(const Corpus& corpus) {
  std::vector<std::size_t> order(corpus.clips.size());
  std::ranges::iota(order, 0);
  // The same clips give the same stream, in whichever order their classes were asked for.
  std::ranges::stable_sort(
      order, {}, [&](std::size_t index) { return corpus.labels[corpus.clips[index].label]; });
  host::Random(1).shuffle(order);
  return order;
}

void refuse_training_audio(const Design& design, const Clip& clip) {
  if (design.model == nullptr) return;
  const std::vector<std::string>& hashes = design.model->facts().training_hashes;
  if (!std::ranges::contains(hashes, clip.fingerprint(design.framing.sample_rate))) return;
  throw InputError({clip.path.empty() ? clip.name : clip.path},
                   "the model was trained on this audio, so its score would flatter; use other "
                   "recordings, or give --allow-training-audio");
}

/// Counts, for each frame, the decision that the chip held when that frame was done.
ClipScore score_clip(const Design& design, const Clip& clip, int truth, const Outcome& outcome,
                     double skip_seconds) {
  ClipScore score{clip.name, clip.origin, truth, std::vector<double>(design.labels.size() + 1)};
  const Framing& framing = design.framing;
  std::uint64_t frame = framing.frames_in(std::llround(skip_seconds * framing.sample_rate));
  std::size_t held = design.labels.size();
  const auto count_up_to = [&](std::uint64_t end) {
    end = std::max(frame, std::min(end, outcome.frames));
    score.votes[held] += static_cast<double>(end - frame);
    frame = end;
  };
  for (const DecisionChange& change : outcome.decisions) {
    count_up_to(change.frame);
    held = vote_for(change.value, design.labels);
  }
  count_up_to(outcome.frames);
  return score;
}

void add_remarks(const Outcome& outcome, const std::string& name, Evaluation& evaluation) {
  for (const std::string& text : outcome.audio.notes()) add_remark(evaluation.warnings, text, name);
  for (const std::string& text : outcome.warnings) add_remark(evaluation.warnings, text, name);
  evaluation.add_failure(outcome, name);
}

std::vector<LabelledSpan> stream_truth(const Corpus& corpus, const std::vector<std::size_t>& order,
                                       const std::vector<double>& clip_seconds) {
  std::vector<LabelledSpan> truth;
  for (const std::size_t index : order) {
    const double start = truth.empty() ? 0 : truth.back().end;
    truth.push_back({start, start + clip_seconds[index], corpus.labels[corpus.clips[index].label]});
  }
  return truth;
}

void require_classifier(const Design& design) {
  if (!design.labels.empty() && design.framing.has_frames()) return;
  throw InputError({design.firmware.folder()},
                   "this firmware has no classes, or no frames, so there is nothing to score");
}

}  // namespace

void Evaluation::add_failure(const Outcome& outcome, const std::string& clip) {
  if (outcome.failed()) add_remark(failures, outcome.failure, clip);
  faulted |= outcome.faulted;
}

Corpus scoring_corpus(const Design& design, const std::string& folder) {
  require_classifier(design);
  std::vector<std::string> known;
  std::vector<std::string> skipped;
  for (const std::string& name : corpus_classes(folder)) {
    (std::ranges::contains(design.labels, name) ? known : skipped).push_back(name);
  }
  if (known.empty()) {
    throw InputError({folder}, fmt::format("no folder here is a class of the model; it knows {}",
                                           fmt::join(design.labels, ", ")));
  }
  std::vector<std::string> absent = design.labels;
  std::erase_if(absent, [&](const std::string& name) { return std::ranges::count(known, name); });
  Corpus corpus = list_corpus(folder, known);
  if (!skipped.empty()) {
    corpus.notes.push_back(
        fmt::format("skipped, as the model lacks them: {}", fmt::join(skipped, ", ")));
  }
  if (!absent.empty()) {
    corpus.notes.push_back(
        fmt::format("not scored, as the corpus lacks them: {}", fmt::join(absent, ", ")));
  }
  return corpus;
}

Evaluation evaluate(const Design& design, const Image& image, const Corpus& corpus,
                    const EvaluationOptions& options) {
  require_classifier(design);
  const AudioRequest request = audio_request(design);
  const std::vector<std::size_t> order = stream_order(corpus);
  // The stream is the longest job, so it starts first.
  const std::size_t first_clip = options.stream ? 1 : 0;
  const auto job = [&](std::size_t index) {
    if (index < first_clip) {
      JoinedClips joined(corpus, order, request);
      return outcome_bytes(simulate(design, image, joined, {.engine = options.engine}));
    }
    const Clip& clip = corpus.clips[index - first_clip];
    if (!options.allow_training_audio) refuse_training_audio(design, clip);
    return outcome_bytes(simulate(design, image, *clip.open(request),
                                  {.engine = options.engine, .judge_audio = options.judge_audio}));
  };
  const std::vector<JobOutcome> jobs =
      run_jobs_with_progress(options.progress_label, first_clip + order.size(), options.jobs, job);

  Evaluation evaluation{.labels = design.labels, .notes = corpus.notes};
  if (options.speech_in_noise) evaluation.speech_in_noise = speech_in_noise_rows(image, corpus);
  std::vector<double> clip_seconds;
  for (const Clip& clip : corpus.clips) {
    const Outcome outcome = outcome_from_bytes(jobs[first_clip + clip_seconds.size()].value());
    const int truth = vote_for(corpus.labels[clip.label], design.labels);
    evaluation.clips.push_back(score_clip(design, clip, truth, outcome, options.skip_seconds));
    evaluation.seconds += clip_seconds.emplace_back(outcome.audio.seconds());
    add_remarks(outcome, clip.name, evaluation);
    if (!evaluation.speech_in_noise.empty())
      evaluation.speech_in_noise[clip.label].unmixed.add(outcome);
  }
  if (accuracy_of(evaluation.clips).classes.empty()) {
    throw InputError({"--skip"}, "this leaves no frame of any clip to score");
  }
  score_speech_in_noise(design, image, corpus, options, evaluation);
  if (!options.stream) return evaluation;

  const Outcome& stream = evaluation.stream.emplace(outcome_from_bytes(jobs.front().value()));
  evaluation.add_failure(stream, "the joined stream");
  evaluation.stream_score = score_stream(decided_spans(design, stream),
                                         stream_truth(corpus, order, clip_seconds), design.labels);
  return evaluation;
}

}  // namespace earsim
