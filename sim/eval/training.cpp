#include "sim/eval/training.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "isa/text/suggest.hpp"

namespace earsim {
namespace {

constexpr std::string_view kTrainerPrefix = "train.";

std::vector<Assignment> take_trainer_settings(DesignRequest& request) {
  const auto is_for_trainer = [](const Assignment& assignment) {
    return assignment.key.starts_with(kTrainerPrefix);
  };
  std::vector<Assignment> taken;
  std::ranges::copy_if(request.settings, std::back_inserter(taken), is_for_trainer);
  std::erase_if(request.settings, is_for_trainer);
  return taken;
}

std::map<std::string, std::string> trainer_options(const host::ModelKind& kind,
                                                   const std::vector<Assignment>& given) {
  std::map<std::string, std::string> options;
  std::vector<std::string> keys;
  for (const host::TrainerOption& option : kind.trainer_options) {
    options[option.name] = option.default_value;
    keys.push_back(std::string(kTrainerPrefix) + option.name);
  }
  for (const Assignment& assignment : given) {
    if (std::ranges::find(keys, assignment.key) == keys.end()) {
      throw InputError(assignment.place, fmt::format("unknown key '{}'{}", assignment.key,
                                                     did_you_mean(assignment.key, keys)));
    }
    options[assignment.key.substr(kTrainerPrefix.size())] = assignment.value;
  }
  return options;
}

}  // namespace

Corpus training_corpus(const Design& design, const std::string& folder,
                       const std::vector<std::string>& classes) {
  const std::vector<std::string> present = corpus_classes(folder);
  const std::vector<std::string> own = design.firmware.classes();
  const bool has_own = !own.empty() && std::ranges::all_of(own, [&](const std::string& name) {
    return std::ranges::find(present, name) != present.end();
  });
  const auto& chosen = !classes.empty() ? classes : has_own ? own : present;
  const char* why = !classes.empty() ? "as given" : has_own ? "the firmware's own" : "every folder";
  Corpus corpus = list_corpus(folder, chosen);
  if (chosen.size() < 2) {
    throw InputError({folder}, fmt::format("a classifier needs two classes or more, and there is "
                                           "only '{}'",
                                           chosen.front()));
  }
  corpus.notes.insert(corpus.notes.begin(),
                      fmt::format("classes ({}): {}", why, fmt::join(chosen, ", ")));
  return corpus;
}

Trainer::Trainer(DesignRequest request)
    : trainer_settings_(take_trainer_settings(request)),
      request_(std::move(request)),
      design_(resolve_for_training(request_)) {
  if (design_.model_kind == nullptr || design_.model_kind->train == nullptr) {
    throw InputError({request_.firmware}, "this firmware has no model that earsim can train");
  }
}

host::Training Trainer::prepare(const Corpus& corpus) const {
  host::Training training{.labels = corpus.labels,
                          .parameters = firmware_parameters(design_.settings),
                          .given = firmware_parameters(design_.settings, Layer::kModel),
                          .options = trainer_options(*design_.model_kind, trainer_settings_)};
  AudioRequest request = audio_request(design_);
  request.channels = 1;
  for (const Clip& clip : corpus.clips) {
    Recording audio = clip.audio != nullptr ? *clip.audio : read_recording(clip.path, request);
    training.recordings.push_back({.name = clip.path.empty() ? clip.name : clip.path,
                                   .origin = clip.origin,
                                   .hash = clip.fingerprint(request.sample_rate),
                                   .label = clip.label,
                                   .samples = std::move(audio.words)});
  }
  return training;
}

host::TrainedModel Trainer::train(const host::Training& training) const {
  return design_.model_kind->train(training);
}

DesignRequest Trainer::request_with(const std::string& model_text, const std::string& name) const {
  DesignRequest request = request_;
  request.htk_config.clear();  // the model records its front end
  request.model_in_memory = {name, model_text};
  return request;
}

}  // namespace earsim
