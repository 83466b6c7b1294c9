#include "sim/sweep/models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sim/eval/training.hpp"
#include "sim/host/hash.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"
#include "sim/sweep/corpus_hash.hpp"

namespace earsim {
namespace {

/// What a firmware on a platform brings to training.
struct TrainingBase {
  bool trainable = false;
  std::string name;
  std::string extension = ".model";
  std::string hash;
  /// The parameters that a model is made for, if a default model tells. The others, such as
  /// `tuned` or a penalty, can change without a new model.
  std::optional<host::Parameters> binding;
};

TrainingBase training_base(const DesignRequest& point) {
  const DesignRequest plain{.firmware = point.firmware, .platform = point.platform};
  const Design design = resolve_for_training(plain);
  TrainingBase base{design.model_kind != nullptr && design.model_kind->train != nullptr,
                    design.firmware.name()};
  base.hash = fmt::format("{} {}", file_hash(design.firmware.manifest_path()),
                          design.settings.number("input.gain"));
  if (!base.trainable) return base;
  const std::string default_model = design.firmware.default_model(design.settings);
  if (!is_file(default_model)) return base;
  base.extension = lower_case_extension(default_model);
  base.binding = resolve(plain).model->facts().required;
  return base;
}

bool shapes_model(const Declaration& declaration, const TrainingBase& base) {
  const std::string& key = declaration.key;
  if (declaration.effect == Declaration::Effect::kTraining || key == "input.gain") return true;
  if (!key.starts_with(kFirmwarePrefix)) return false;
  return !base.binding || base.binding->contains(key.substr(kFirmwarePrefix.size()));
}

void write_model(const std::string& path, const std::string& text) {
  if (read_own_file(path) == text) return;
  make_folder(std::filesystem::path(path).parent_path());
  write_file(path, text);
}

}  // namespace

StudyModels::StudyModels(const Study& study, const Points& points, const Cache& cache,
                         const std::string& folder)
    : study_(study), points_(points), cache_(cache) {
  if (study.train_corpus.empty()) return;
  // A wrong name of a class ends the study, and not just its points.
  if (!study.classes.empty()) list_corpus(study.train_corpus, study.classes);
  CacheKey common("training");
  common.add(corpus_hash(study.train_corpus)).add("seed", study.seed);
  for (const std::string& name : study.classes) common.add("class").add(name);
  if (!study.base.htk_config.empty()) common.add(file_hash(study.base.htk_config));

  std::map<std::pair<std::string, std::string>, TrainingBase> bases;
  std::map<std::string, std::size_t> model_of_hash;
  for (std::size_t point = 0; point < points.size(); ++point) {
    DesignRequest request = points.request(point);
    const auto [entry, is_first] = bases.try_emplace({request.firmware, request.platform});
    if (is_first) entry->second = training_base(request);
    const TrainingBase& base = entry->second;
    if (!base.trainable) continue;

    std::erase_if(request.settings, [&](const Assignment& setting) {
      return !shapes_model(points.declaration(setting.key), base);
    });
    std::ranges::sort(request.settings, {}, &Assignment::key);
    CacheKey key = CacheKey(common).add(base.hash);
    for (const Assignment& setting : request.settings) key.add(setting.key).add(setting.value);
    const auto [known, is_new] = model_of_hash.try_emplace(key.hash(), models_.size());
    model_of_point_[point] = known->second;
    if (!is_new) continue;
    models_.push_back(
        {std::move(request), key,
         fmt::format("{}/{}-{:.10}{}", folder, base.name, known->first, base.extension)});
  }
}

std::optional<std::size_t> StudyModels::model_of(std::size_t point) const {
  const auto found = model_of_point_.find(point);
  return found == model_of_point_.end() ? std::nullopt : std::optional(found->second);
}

bool StudyModels::restore(std::size_t model) const {
  const std::optional<std::string> text = cache_.find(models_[model].key);
  if (text) write_model(models_[model].path, *text);
  return text.has_value();
}

void StudyModels::train(std::size_t model, int threads) const {
  const Trainer trainer(models_[model].request);
  host::Training training =
      trainer.prepare(training_corpus(trainer.design(), study_.train_corpus, study_.classes));
  training.seed = study_.seed;
  training.jobs = threads;
  const std::string text = trainer.train(training).text;
  cache_.store(models_[model].key, text);
  write_model(models_[model].path, text);
}

void StudyModels::apply(std::size_t point, DesignRequest& request) const {
  const std::optional<std::size_t> model = model_of(point);
  if (!model) return;
  request.model = models_[*model].path;
  request.htk_config.clear();  // The model records its front end.
  std::erase_if(request.settings, [&](const Assignment& setting) {
    return points_.declaration(setting.key).effect == Declaration::Effect::kTraining;
  });
}

}  // namespace earsim
