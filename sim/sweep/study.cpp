#include "sim/sweep/study.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "isa/text/suggest.hpp"
#include "sim/config/yaml.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

constexpr const char* kStudyFolder = "platforms/studies";

std::string find_study_file(const std::string& name) {
  const std::vector<std::string> known = built_in_studies();
  if (std::ranges::count(known, name) > 0) {
    return built_in_path(fmt::format("{}/{}.yaml", kStudyFolder, name));
  }
  if (is_file(name)) return name;
  throw InputError({"--study"}, fmt::format("'{}' is no file, and no built-in study ({}){}", name,
                                            fmt::join(known, ", "), did_you_mean(name, known)));
}

class StudyReader {
 public:
  explicit StudyReader(const std::string& path)
      : folder_(std::filesystem::path(path).parent_path()) {}

  void read(const YamlNode& node) {
    const std::string& key = node.key;
    if (key == "description") study_.description = node.scalar();
    if (std::string* choice = file_choice(study_.base, key)) *choice = value_of(key, node.scalar());
    if (key == "htk_config") study_.base.htk_config = path_of(node.scalar());
    if (key == "audio") study_.audio = path_of(node.scalar());
    if (key == "corpus") study_.corpus = path_of(node.scalar());
    if (key == "train_corpus") study_.train_corpus = path_of(node.scalar());
    if (key == "classes") study_.classes = node.scalars();
    if (key == "set") study_.base.settings = assignments(node);
    if (key == "samples") study_.samples = whole_number(node, 1, kMostPoints);
    if (key == "seed") study_.seed = whole_number(node, 0, 2e9);
    if (key == "variants") {
      for (const YamlNode& entry : node.entries()) {
        study_.variants.push_back({entry.key, assignments(entry)});
      }
    }
    if (key == "vary") {
      for (const YamlNode& entry : node.entries()) study_.axes.push_back(axis(entry));
    }
    if (key == "lowest" || key == "constraints" || key == "objectives") read_list(node);
  }

  Study& study() { return study_; }

 private:
  static int whole_number(const YamlNode& node, double min, double max) {
    return static_cast<int>(
        node.value({.type = Declaration::Type::kInteger, .min = min, .max = max}));
  }

  std::string path_of(const std::string& file) const {
    return (folder_ / file).lexically_normal().string();
  }

  /// A built-in name stays, as does a setting's value. A path is taken from the study's folder.
  std::string value_of(const std::string& key, const std::string& text) const {
    const bool is_path =
        key == "model" ||
        (key == "firmware" && std::ranges::count(built_in_firmware(), text) == 0) ||
        (key == "platform" && std::ranges::count(built_in_platforms(), text) == 0);
    return is_path ? path_of(text) : text;
  }

  std::vector<Assignment> assignments(const YamlNode& node) const {
    std::vector<Assignment> list;
    for (const YamlNode& entry : node.entries()) {
      list.push_back({entry.key, value_of(entry.key, entry.scalar()), entry.place});
    }
    return list;
  }

  Axis axis(const YamlNode& node) const {
    Axis axis{node.key, node.scalars(), node.place};
    for (std::string& item : axis.items) item = value_of(node.key, item);
    return axis;
  }

  void read_list(const YamlNode& node) {
    for (const std::string& item : node.scalars()) {
      if (node.key == "lowest") study_.lowest.push_back({item, node.place});
      if (node.key == "constraints") study_.constraints.emplace_back(item, node.place);
      if (node.key == "objectives") study_.objectives.push_back(find_figure(item, node.place));
    }
  }

  std::filesystem::path folder_;
  Study study_;
};

void refuse_repeated_keys(const Study& study) {
  std::vector<std::string> taken;
  for (const Variant& variant : study.variants) {
    for (const Assignment& choice : variant.choices) taken.push_back(choice.key);
  }
  const auto take = [&](const std::string& key, const Place& place) {
    if (std::ranges::count(taken, key) > 0) {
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
  const std::string path = find_study_file(name_or_file);
  const YamlNode document = load_yaml(path);
  document.require_format(kStudyFormat);
  document.allow_keys({"format", "description", "firmware", "platform", "model", "htk_config",
                       "audio", "corpus", "train_corpus", "classes", "set", "variants", "vary",
                       "samples", "seed", "lowest", "constraints", "objectives"});
  StudyReader reader(path);
  for (const YamlNode& entry : document.entries()) reader.read(entry);
  return std::move(reader.study());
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
      (std::ranges::count(study.objectives, accuracy) > 0 ||
       std::ranges::count(study.constraints, accuracy, &Constraint::figure) > 0)) {
    throw InputError(place, "the study asks for accuracy; give --corpus to measure it on");
  }
}

std::string* file_choice(DesignRequest& request, const std::string& key) {
  if (key == "firmware") return &request.firmware;
  if (key == "platform") return &request.platform;
  return key == "model" ? &request.model : nullptr;
}

}  // namespace earsim
