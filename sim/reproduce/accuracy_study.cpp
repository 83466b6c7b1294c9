#include "sim/reproduce/accuracy_study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "sim/eval/evaluation.hpp"
#include "sim/eval/training.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/terminal.hpp"
#include "sim/report/evaluation_report.hpp"
#include "sim/reproduce/freeman_study.hpp"
#include "sim/reproduce/protocols.hpp"

namespace earsim {
namespace {

constexpr int kDongDraws = 10;

bool was_trained_on(const Design& design, const Corpus& corpus) {
  std::set<std::string> hashes;
  for (const Clip& clip : corpus.clips) hashes.insert(clip.fingerprint(design.framing.sample_rate));
  const std::vector<std::string>& trained = design.model->facts().training_hashes;
  return hashes == std::set(trained.begin(), trained.end());
}

DesignRequest trained_request(const Trainer& trainer, const Corpus& corpus, int jobs) {
  host::Training training = trainer.prepare(corpus);
  training.jobs = jobs;
  return trainer.request_with(trainer.train(training).text, "the trained model");
}

/// The default model if it came from this very corpus, and otherwise one trained on it now.
DesignRequest request_for_corpus(const DesignRequest& request, const StudyOptions& options) {
  const Trainer trainer(request);
  const Corpus corpus = list_corpus(options.train_corpus, trainer.design().firmware.classes());
  if (was_trained_on(resolve(request), corpus)) return request;
  return trained_request(trainer, corpus, options.jobs);
}

/// By the host's reference implementation, for each of its decisions.
double reference_accuracy(const Design& design, const Corpus& corpus, host::Arithmetic arithmetic) {
  std::vector<ClipScore> scores;
  for (const Clip& clip : corpus.clips) {
    ClipScore& score = scores.emplace_back();
    score.truth = clip.label;
    score.votes.resize(design.labels.size() + 1);
    const auto reference = design.model->reference(
        clip.audio->words, firmware_parameters(design.settings), arithmetic);
    for (const int decision : reference.value().decisions) {
      ++score.votes[vote_for(decision, design.labels)];
    }
  }
  return accuracy_of(scores).frame;
}

/// As the usual baselines count: only once the window is full, and never "unknown".
double full_window_accuracy(DesignRequest request, const Design& design, const Corpus& test,
                            int jobs) {
  if (design.settings.find("firmware.threshold") != nullptr) {
    request.settings.push_back({"firmware.threshold", "0"});
  }
  const EvaluationOptions options{
      .jobs = jobs, .skip_seconds = seconds_to_fill_window(design), .stream = false};
  return accuracy_of(checked_evaluation(resolve(request), test, options).clips).frame;
}

Json on_unseen_recordings(const DesignRequest& default_request, const StudyOptions& options) {
  const DesignRequest request = request_for_corpus(default_request, options);
  const Design design = resolve(request);
  const Corpus test = decoded(list_corpus(options.corpus, design.labels), audio_request(design));
  const Json all = evaluation_json(checked_evaluation(design, test, {.jobs = options.jobs}));
  Json json = {
      {"model", request.model_in_memory ? "" : file_hash(design.model_path)},
      {"accuracy", all["accuracy"]},
      {"stream", all["stream"]},
      {"floating_point_gain", reference_accuracy(design, test, host::Arithmetic::kFloating) -
                                  reference_accuracy(design, test, host::Arithmetic::kFixed)}};
  json["stream"].erase("per_class");
  json["stream"].erase("confusion");
  if (design.firmware.name() != "hmm") {
    json["full_windows"] = full_window_accuracy(request, design, test, options.jobs);
  }
  return json;
}

Json on_the_same_recordings(const DesignRequest& request, const Corpus& corpus,
                            const StudyOptions& options) {
  const Trainer trainer(request);
  std::vector<double> frames;
  const int draws = std::min(kDongDraws, options.most_runs);
  ProgressBar bar("draws");
  for (int draw = 1; draw <= draws; ++draw) {
    bar.update(draw - 1, draws);
    const Split split = split_within_clips(corpus, draw);
    const Design design = resolve(trained_request(trainer, split.train, options.jobs));
    const EvaluationOptions scoring{.jobs = options.jobs, .stream = false};
    frames.push_back(accuracy_of(checked_evaluation(design, split.test, scoring).clips).frame);
  }
  return {{"draws", frames.size()},
          {"mean", std::reduce(frames.begin(), frames.end()) / static_cast<double>(frames.size())},
          {"lowest", std::ranges::min(frames)},
          {"highest", std::ranges::max(frames)}};
}

Json measure_dong(const StudyOptions& options) {
  const Design design = resolve({});
  const Corpus corpus =
      decoded(list_corpus(options.train_corpus, design.firmware.classes()), audio_request(design));
  Json json;
  for (const int cepstra : kDongCepstra) {
    options.progress(fmt::format("hmm with {} cepstra", cepstra));
    const DesignRequest request = request_with_parameter("hmm", "mfcc", cepstra);
    json[std::to_string(cepstra)] = {{"unseen", on_unseen_recordings(request, options)},
                                     {"same", on_the_same_recordings(request, corpus, options)}};
  }
  return json;
}

int study_steps() {
  int steps = kPaperClassifiers.size() + kDongCepstra.size();
  for (const FreemanSeries& series : kFreemanSeries) steps += series.last - series.first + 1;
  return steps;
}

/// Four decimals are finer than any figure here means, and keep the stored file readable.
void round_numbers(Json& json) {
  if (json.is_number_float())
    json = static_cast<double>(std::llround(json.get<double>() * 1e4)) / 1e4;
  if (!json.is_structured()) return;
  for (Json& child : json) round_numbers(child);
}

}  // namespace

DesignRequest request_with_parameter(const std::string& firmware, const std::string& parameter,
                                     int value) {
  return {.firmware = firmware,
          .settings = {{std::string(kFirmwarePrefix) + parameter, std::to_string(value)}}};
}

void check_study_corpora(const StudyOptions& options) {
  for (const char* firmware : kPaperClassifiers) {
    list_corpus(options.train_corpus, Firmware(firmware).classes());
    list_corpus(options.corpus, Firmware(firmware).classes());
  }
  split_into_seconds(freeman_corpus(options.train_corpus), 1);
}

Json stored_accuracy() { return Json::parse(read_file(built_in_path("firmware/accuracy.json"))); }

Json measure_accuracy(const StudyOptions& given) {
  StudyOptions options = given;
  options.progress = [&, step = 0](const std::string& name) mutable {
    given.progress(fmt::format("{} (step {} of {})", name, ++step, study_steps()));
  };
  Json json = {{"schema", kJsonSchema}};
  for (const char* firmware : kPaperClassifiers) {
    options.progress(fmt::format("{} as it is shipped", firmware));
    json["models"][firmware] = on_unseen_recordings({.firmware = firmware}, options);
  }
  json["dong"] = measure_dong(options);
  json["freeman"] = measure_freeman(options);
  round_numbers(json);
  return json;
}

std::vector<std::string> models_changed_since(const Json& stored) {
  std::vector<std::string> changed;
  const auto compare = [&](const DesignRequest& request, const Json& entry) {
    const std::string path = resolve(request).model_path;
    if (entry.at("model") != file_hash(path)) changed.push_back(path);
  };
  for (const char* firmware : kPaperClassifiers) {
    compare({.firmware = firmware}, stored.at("models").at(firmware));
  }
  for (const int cepstra : kDongCepstra) {
    compare(request_with_parameter("hmm", "mfcc", cepstra),
            stored.at("dong").at(std::to_string(cepstra)).at("unseen"));
  }
  return changed;
}

}  // namespace earsim
