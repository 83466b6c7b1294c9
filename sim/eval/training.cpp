#include "sim/eval/training.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace earsim {

Corpus training_corpus(const Design& design, const std::string& folder,
                       const std::vector<std::string>& classes) {
  const std::vector<std::string> present = corpus_classes(folder);
  const std::vector<std::string> own = design.firmware.classes();
  const bool has_own = !own.empty() && std::ranges::all_of(own, [&](const std::string& name) {
    return std::ranges::contains(present, name);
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
    : request_(std::move(request)), design_(resolve_for_training(request_)) {
  if (design_.model_kind == nullptr || design_.model_kind->train == nullptr) {
    throw InputError({request_.firmware}, "this firmware has no model that earsim can train");
  }
}

host::Training Trainer::prepare(const Corpus& corpus, std::vector<ClipRemark>* notes) const {
  host::Training training{.labels = corpus.labels,
                          .parameters = firmware_parameters(design_.settings),
                          .given = firmware_parameters(design_.settings, Layer::kModel)};
  AudioRequest request = audio_request(design_);
  request.channels = 1;
  for (const Clip& clip : corpus.clips) {
    Recording audio = clip.audio != nullptr ? *clip.audio : read_recording(clip.path, request);
    for (const std::string& note : audio.summary.notes()) {
      if (notes != nullptr) add_remark(*notes, note, clip.name);
    }
    const std::string hash = request.gain_db == 0 ? fingerprint_of(audio.words, request.sample_rate)
                                                  : clip.fingerprint(request.sample_rate);
    training.recordings.push_back({.name = clip.path.empty() ? clip.name : clip.path,
                                   .origin = clip.origin,
                                   .hash = hash,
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
