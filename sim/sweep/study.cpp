#include "sim/sweep/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "isa/text/suggest.hpp"
#include "sim/config/references.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

constexpr const char* kStudyFolder = "platforms/studies";

std::string find_study_file(const std::string& name) {
  const std::vector<std::string> known = built_in_studies();
  if (std::ranges::contains(known, name)) {
    return built_in_path(fmt::format("{}/{}.yaml", kStudyFolder, name));
  }
  if (is_file(name)) return name;
  throw InputError({"--study"}, fmt::format("'{}' is no file, and no built-in study ({}){}", name,
                                            fmt::join(known, ", "), did_you_mean(name, known)));
}

int whole_number_in(const YamlNode& node, double min, double max) {
  return static_cast<int>(
      node.value({.type = Declaration::Type::kInteger, .min = min, .max = max}));
}

/// A setting's value stays as it is. A file is taken from the study's folder.
std::string choice_value(const std::string& key, const std::string& text, const Place& place) {
  if (key == "firmware") return referenced_path(text, place, built_in_firmware());
  if (key == "platform") return referenced_path(text, place, built_in_platforms());
  return key == "model" ? referenced_path(text, place) : text;
}

Variant read_variant(const YamlNode& node) {
  Variant variant{node.key, assignments_in(node)};
  for (auto& [key, value, place] : variant.choices) value = choice_value(key, value, place);
  return variant;
}

Axis read_axis(const YamlNode& node) {
  Axis axis{node.key, node.scalars(), node.place};
  for (std::string& item : axis.items) item = choice_value(node.key, item, node.place);
  return axis;
}

void read_study_list(const YamlNode& node, Study& study) {
  for (const std::string& item : node.scalars()) {
    if (node.key == "lowest") study.lowest.push_back({item, node.place});
    if (node.key == "constraints") study.constraints.emplace_back(item, node.place);
    if (node.key == "objectives") study.objectives.push_back(find_figure(item, node.place));
  }
}

void read_study_entry(const YamlNode& node, Study& study) {
  const std::string& key = node.key;
  const auto path = [&] { return referenced_path(node.scalar(), node.place); };
  if (std::string* choice = file_choice(study.base, key)) {
    *choice = choice_value(key, node.scalar(), node.place);
  }
  if (key == "platform") study.platform_place = node.place;
  if (key == "htk_config") study.base.htk_config = path();
  if (key == "audio") study.audio = path();
  if (key == "corpus") study.corpus = path();
  if (key == "train_corpus") study.train_corpus = path();
  if (key == "classes") study.classes = node.scalars();
  if (key == "set") study.base.settings = assignments_in(node);
  if (key == "samples") study.samples = whole_number_in(node, 1, kMostPoints);
  if (key == "seed") study.seed = whole_number_in(node, 0, 2e9);
  if (key == "variants") {
    std::ranges::transform(node.entries(), std::back_inserter(study.variants), read_variant);
  }
  if (key == "vary") {
    std::ranges::transform(node.entries(), std::back_inserter(study.axes), read_axis);
  }
  if (key == "lowest" || key == "constraints" || key == "objectives") read_study_list(node, study);
}

void refuse_repeated_keys(const Study& study) {
  std::vector<std::string> taken;
  for (const Variant& variant : study.variants) {
    for (const Assignment& choice : variant.choices) taken.push_back(choice.key);
  }
  const auto take = [&](const std::string& key, const Place& place) {
    if (std::ranges::contains(taken, key)) {
      throw InputError(place, fmt::format("the study varies '{}' twice", key));
    }
    taken.push_back(key);
  };
  for (const Axis& axis : study.axes) take(axis.key, axis.place);
  for (const Search& search : study.lowest) take(search.key, search.place);
}

}  // namespace

std::vector<std::string> built_in_studies() {
  std::vector<std::string> names = list_folder(built_in_path(kStudyFolder));
  for (std::string& name : names) name = std::filesystem::path(name).stem().string();
  return names;
}

Study load_study(const std::string& name_or_file) {
  const YamlNode document = load_yaml(find_study_file(name_or_file));
  document.require_format(kStudyFormat);
  document.allow_keys({"format", "description", "firmware", "platform", "model", "htk_config",
                       "audio", "corpus", "train_corpus", "classes", "set", "variants", "vary",
                       "samples", "seed", "lowest", "constraints", "objectives"});
  Study study{.description = document.optional_text("description")};
  for (const YamlNode& entry : document.entries()) read_study_entry(entry, study);
  return study;
}

void complete_study(Study& study) {
  const Place place{"sweep"};
  if (study.axes.empty() && study.variants.empty() && study.lowest.empty()) {
    throw InputError(place, "there is nothing to explore; give --vary, --lowest or --study");
  }
  refuse_repeated_keys(study);
  if (!study.classes.empty() && study.train_corpus.empty()) {
    throw InputError(place, "the study names classes to train for; give --train-corpus");
  }
  if (study.variants.empty()) study.variants.emplace_back();
  if (study.audio.empty() && study.corpus.empty()) study.audio = kDemoAudioPath;

  const std::size_t accuracy = find_figure("accuracy", place);
  if (study.objectives.empty()) {
    study.objectives = {find_figure("power", place),
                        study.corpus.empty() ? find_figure("area", place) : accuracy};
  }
  if (study.corpus.empty() &&
      (std::ranges::contains(study.objectives, accuracy) ||
       std::ranges::contains(study.constraints, accuracy, &Constraint::figure))) {
    throw InputError(place, "the study asks for accuracy; give --corpus to measure it on");
  }
}

std::string* file_choice(DesignRequest& request, const std::string& key) {
  if (key == "firmware") return &request.firmware;
  if (key == "platform") return &request.platform;
  return key == "model" ? &request.model : nullptr;
}

}  // namespace earsim
