#include "sim/reproduce/freeman_study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "sim/eval/training.hpp"
#include "sim/host/workers.hpp"
#include "sim/report/evaluation_report.hpp"
#include "sim/reproduce/protocols.hpp"
#include "sim/run/result.hpp"

namespace earsim {
namespace {

constexpr int kFreemanDraws = 5;
constexpr double kBlockSeconds = 0.2;
/// From the end of a block until its decision is surely made.
constexpr double kDecidingSeconds = 0.05;

/// Scores a corpus under one protocol, in a process that has not simulated.
using Scorer = Accuracy (*)(const Design&, const Corpus&);

Accuracy score_each_frame(const Design& design, const Corpus& corpus) {
  const EvaluationOptions options{.allow_training_audio = true, .stream = false};
  return accuracy_of(checked_evaluation(design, corpus, options).clips);
}

/// One decision for each one-second clip, as in the paper. The clips run back to back, and each is
/// judged just after its end, when the window holds nothing else.
Accuracy score_each_second(const Design& design, const Corpus& corpus) {
  const int rate = design.framing.sample_rate;
  std::vector<Word24> words;
  for (const Clip& clip : corpus.clips) {
    words.append_range(clip.audio->words);
  }
  words.resize(words.size() + static_cast<std::size_t>(2 * kDecidingSeconds * rate));
  const Recording joined = make_recording(corpus.folder, std::move(words), rate, 1);
  const Outcome outcome = outcome_from_bytes(in_worker([&] {
    return outcome_bytes(simulate(design, assemble(assembly_input(design)), *play(joined), {}));
  }));
  if (outcome.failed()) throw std::runtime_error(outcome.failure);

  const std::vector<LabelledSpan> decided = decided_spans(design, outcome);
  std::vector<ClipScore> scores;
  for (const Clip& clip : corpus.clips) {
    const double time = static_cast<double>(scores.size() + 1) + kDecidingSeconds;
    const auto span = std::ranges::upper_bound(decided, time, {}, &LabelledSpan::end);
    const std::string label = span != decided.end() && span->start <= time ? span->label : "";
    ClipScore& score = scores.emplace_back();
    score.truth = clip.label;
    score.votes.resize(design.labels.size() + 1);
    score.votes[vote_for(label, design.labels)] = 1;
  }
  return accuracy_of(scores);
}

/// Trains `runs` models on a split, and adds each one's scores to `results`.
void add_runs(const Trainer& trainer, const Split& split, int runs, bool in_tables, Scorer score,
              int jobs, std::vector<Json>& results) {
  host::Training training = trainer.prepare(split.train);
  training.jobs = jobs;
  training.seed = results.size() + 1;
  const std::vector<std::string> models = trainer.design().model_kind->train_runs(training, runs);
  training = {};
  const auto job = [&](std::size_t run) {
    const Design design = resolve(trainer.request_with(models[run], "the trained model"));
    const Accuracy test = score(design, split.test);
    Json json = {{"test", test.frame}};
    if (in_tables) {
      json["train"] = score(design, split.train).frame;
      for (const ClassScore& row : test.classes) {
        json["confusion"][design.labels[row.label]] = row.confusion;
      }
    }
    return json.dump();
  };
  for (const JobOutcome& outcome : run_jobs_with_progress("runs", models.size(), jobs, job)) {
    results.push_back(Json::parse(outcome.value()));
  }
}

/// As in the paper, the best run is the best on the test data, whichever data it is then shown on.
Json mean_and_best(const std::vector<Json>& results) {
  const Json& best = *std::ranges::max_element(
      results, {}, [](const Json& result) { return result["test"].get<double>(); });
  Json json = {{"runs", results.size()}};
  for (const char* data : {"test", "train"}) {
    if (!best.contains(data)) continue;
    double sum = 0;
    for (const Json& result : results) sum += result[data].get<double>();
    json[data] = {{"mean", sum / static_cast<double>(results.size())}, {"best", best[data]}};
  }
  if (best.contains("confusion")) json["best_confusion"] = best["confusion"];
  return json;
}

}  // namespace

Evaluation checked_evaluation(const Design& design, const Corpus& corpus,
                              EvaluationOptions options) {
  options.judge_audio = false;
  Evaluation evaluation = evaluate(design, assemble(assembly_input(design)), corpus, options);
  if (!evaluation.failures.empty()) throw std::runtime_error(remark_text(evaluation.failures[0]));
  return evaluation;
}

double seconds_to_fill_window(const Design& design) {
  constexpr double kDiscreteHmmBlocks = 5;
  const Setting* window = design.settings.find("firmware.window");
  const double fixed_blocks = design.firmware.name() == "dhmm" ? kDiscreteHmmBlocks : 1;
  return kBlockSeconds * (window != nullptr ? window->value : fixed_blocks) + kDecidingSeconds;
}

Corpus freeman_corpus(const std::string& folder) {
  const Design design = resolve({.firmware = kFreemanSeries[0].firmware});
  return decoded(list_corpus(folder, design.firmware.classes()), audio_request(design));
}

Json measure_freeman(const StudyOptions& options) {
  const Split unseen{freeman_corpus(options.train_corpus), freeman_corpus(options.corpus)};
  Json json;
  for (const FreemanSeries& series : kFreemanSeries) {
    const int runs = std::min(series.runs, options.most_runs);
    const int draws = std::min(kFreemanDraws, runs);
    for (int size = series.first; size <= series.last; ++size) {
      options.progress(fmt::format("{} with {} {}", series.firmware, series.parameter, size));
      const Trainer trainer(request_with_parameter(series.firmware, series.parameter, size));
      const bool in_tables = size == series.chosen;
      std::vector<Json> results;
      add_runs(trainer, unseen, runs, in_tables, score_each_frame, options.jobs, results);
      json["unseen"][series.firmware][std::to_string(size)] = mean_and_best(results);

      results.clear();
      for (int draw = 1; draw <= draws; ++draw) {
        add_runs(trainer, split_into_seconds(unseen.train, draw), runs / draws, in_tables,
                 score_each_second, options.jobs, results);
      }
      json["same"][series.firmware][std::to_string(size)] = mean_and_best(results);
    }
  }
  return json;
}

}  // namespace earsim
