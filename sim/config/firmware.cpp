#include "sim/config/firmware.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "isa/text/suggest.hpp"
#include "isa/text/unicode.hpp"
#include "isa/text/words.hpp"
#include "sim/config/references.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

constexpr int kManifestFormat = 1;
constexpr const char* kManifestName = "firmware.yaml";
constexpr double kMostFrameSamples = 1 << 20;

std::string built_in_firmware_folder(const std::string& name) {
  return built_in_path("firmware/" + name);
}

std::string find_firmware_folder(const std::string& name) {
  const std::vector<std::string> known = built_in_firmware();
  if (std::ranges::contains(known, name)) return built_in_firmware_folder(name);
  const std::filesystem::path path(name);
  if (path.filename() == kManifestName && is_file(name)) {
    return path.has_parent_path() ? path.parent_path().string() : ".";
  }
  if (is_file((path / kManifestName).string())) return name;
  if (is_folder(name)) throw InputError({name}, "the folder holds no firmware.yaml");
  if (is_file(name)) {
    throw InputError({name}, "this is a file; give the firmware's folder, and audio with --audio");
  }
  throw InputError({name}, fmt::format("no such folder, and no built-in firmware ({}){}",
                                       fmt::join(known, ", "), did_you_mean(name, known)));
}

std::string folder_name(const std::string& folder) {
  if (is_built_in(folder)) return std::filesystem::path(folder).filename().string();
  const auto path = std::filesystem::absolute(folder).lexically_normal();
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

/// The scalar, with each ${name} replaced by that parameter's value. A switch is 0 or 1.
YamlNode substituted(YamlNode node, const Settings& settings) {
  std::size_t start = 0;
  while ((start = node.scalar().find("${", start)) != std::string::npos) {
    const std::size_t end = node.text.find('}', start);
    if (end == std::string::npos) throw InputError(node.place, "'${' has no closing '}'");
    const std::string name = node.text.substr(start + 2, end - start - 2);
    const Setting& setting = settings.named(std::string(kFirmwarePrefix) + name, node.place);
    const bool is_choice = setting.declaration.type == Declaration::Type::kChoice;
    const std::string value = is_choice ? setting.text() : fmt::format("{}", setting.value);
    node.text.replace(start, end + 1 - start, value);
    start += value.size();
  }
  return node;
}

Declaration whole_number(std::string unit, double min, double max) {
  return {.type = Declaration::Type::kInteger, .unit = std::move(unit), .min = min, .max = max};
}

void check_parameter_name(const YamlNode& node) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_allowed = [&](char letter) {
    return is_lower(letter) || letter == '_' || is_digit(letter);
  };
  if (!node.key.empty() && is_lower(node.key[0]) && std::ranges::all_of(node.key, is_allowed)) {
    return;
  }
  throw InputError(node.place, fmt::format("write the parameter '{}' with a to z, digits and '_', "
                                           "starting with a letter",
                                           node.key));
}

Declaration parameter_declaration(const YamlNode& node) {
  check_parameter_name(node);
  node.allow_keys({"type", "default", "min", "max", "unit", "choices", "training", "description"});
  const Declaration types{.type = Declaration::Type::kChoice,
                          .choices = {"integer", "real", "boolean", "choice"}};
  Declaration declaration{
      .key = std::string(kFirmwarePrefix) + node.key,
      .type = static_cast<Declaration::Type>(node.required("type").value(types)),
      .unit = node.optional_text("unit"),
      .description = node.optional_text("description")};
  if (declaration.type == Declaration::Type::kChoice) {
    declaration.choices = node.required("choices").scalars();
  }
  const YamlNode* training = node.find("training");
  if (training != nullptr && training->value({.type = Declaration::Type::kBoolean}) != 0) {
    declaration.effect = Declaration::Effect::kTraining;
  }
  if (const YamlNode* min = node.find("min")) declaration.min = min->value(declaration);
  if (const YamlNode* max = node.find("max")) declaration.max = max->value(declaration);
  return declaration;
}

std::vector<std::string> counted_columns(const YamlNode& groups, const Settings& settings) {
  std::vector<std::string> columns;
  for (const YamlNode& group : groups.entries()) {
    const double count = substituted(group, settings).value(whole_number("", 0, 1 << 16));
    const std::size_t mark = group.key.find('#');
    for (int number = 1; number <= count; ++number) {
      std::string& column = columns.emplace_back(group.key);
      if (mark != std::string::npos) column.replace(mark, 1, std::to_string(number));
    }
  }
  return columns;
}

}  // namespace

std::vector<std::string> built_in_firmware() {
  std::vector<std::string> names = list_folder(built_in_path("firmware"));
  std::erase_if(names, [](const std::string& name) {
    return !is_file(built_in_firmware_folder(name) + "/" + kManifestName);
  });
  return names;
}

std::string own_folder_first(const std::string& name) {
  return is_file(name + "/" + kManifestName) ? unlike_built_in(name, built_in_firmware()) : name;
}

Firmware::Firmware(const std::string& name_or_folder)
    : folder_(find_firmware_folder(name_or_folder)), manifest_(load_yaml(path_of(kManifestName))) {
  name_ = folder_name(folder_);
  manifest_.require_format(kManifestFormat);
  manifest_.allow_keys({"format", "description", "sources", "sample_rate", "channels", "spacing",
                        "frame", "hop", "latency", "period", "parameters", "model", "classes",
                        "probes", "published"});
  if (const YamlNode* model = manifest_.find("model")) model->allow_keys({"kind", "default"});
  if (const YamlNode* probes = manifest_.find("probes")) {
    for (const YamlNode& probe : probes->entries()) probe.allow_keys({"columns"});
  }
}

std::string Firmware::path_of(const std::string& file) const {
  return (std::filesystem::path(folder_) / file).lexically_normal().string();
}

std::vector<std::string> Firmware::sources() const {
  const YamlNode& node = manifest_.required("sources");
  std::vector<std::string> paths = node.scalars();
  if (paths.empty()) throw InputError(node.place, "'sources' names no file");
  for (std::string& path : paths) {
    path = path_of(path);
    if (!is_file(path)) throw InputError(node.place, fmt::format("there is no file '{}'", path));
  }
  return paths;
}

std::vector<std::string> Firmware::classes() const {
  const YamlNode* node = manifest_.find("classes");
  if (node == nullptr) return {};
  std::vector<std::string> names = node->scalars();
  std::ranges::transform(names, names.begin(), composed);
  return names;
}

const YamlNode* Firmware::model_kind() const {
  const YamlNode* model = manifest_.find("model");
  return model == nullptr ? nullptr : &model->required("kind");
}

void Firmware::declare_parameters(Settings& settings) const {
  const YamlNode* parameters = manifest_.find("parameters");
  if (parameters == nullptr) return;
  for (const YamlNode& node : parameters->entries()) {
    const Declaration declaration = parameter_declaration(node);
    const YamlNode& value = node.required("default");
    settings.declare(declaration);
    settings.set({declaration.key, value.scalar(), value.place}, Layer::kFile);
  }
}

Framing Firmware::framing(const Settings& settings) const {
  const auto read = [&](const char* key, const Declaration& declaration, double fallback) {
    const YamlNode* node = manifest_.find(key);
    return node == nullptr ? fallback : substituted(*node, settings).value(declaration);
  };
  Framing framing;
  framing.sample_rate = static_cast<int>(substituted(manifest_.required("sample_rate"), settings)
                                             .value(whole_number("Hz", 1e3, 192e3)));
  framing.channels = static_cast<int>(read("channels", whole_number("", 1, 4), 1));
  framing.spacing_mm = read("spacing", {.min = 0, .max = 200}, 0);
  const Declaration samples = whole_number("samples", 1, kMostFrameSamples);
  framing.hop = static_cast<int>(read("hop", samples, 0));
  framing.frame = static_cast<int>(read("frame", samples, framing.hop));
  framing.latency_hops = read("latency", {.unit = "hops", .min = 0.001, .max = 1e4}, 1);
  framing.period = static_cast<int>(read("period", whole_number("frames", 1, 1e4), 1));
  for (const char* key : {"frame", "latency", "period"}) {
    const YamlNode* node = manifest_.find(key);
    if (node == nullptr || framing.has_frames()) continue;
    throw InputError(node->place, fmt::format("'{}' needs 'hop' as well", key));
  }
  return framing;
}

std::string Firmware::default_model(const Settings& settings) const {
  const YamlNode* model = manifest_.find("model");
  const YamlNode* file = model == nullptr ? nullptr : model->find("default");
  return file == nullptr ? "" : path_of(substituted(*file, settings).text);
}

std::vector<std::string> Firmware::probe_columns(const std::string& probe, std::size_t words,
                                                 const Settings& settings) const {
  const YamlNode* probes = manifest_.find("probes");
  const YamlNode* entry = probes == nullptr ? nullptr : probes->find(probe);
  std::vector<std::string> columns;
  if (entry == nullptr) {
    if (words == 1) return {probe};
    for (std::size_t word = 0; word < words; ++word) {
      columns.push_back(fmt::format("{}_{}", probe, word));
    }
    return columns;
  }
  const YamlNode& node = entry->required("columns");
  columns = node.kind == YamlNode::Kind::kMap ? counted_columns(node, settings) : node.scalars();
  // Parameters may cut a probe short, which leaves the last groups of columns unused.
  if (node.kind == YamlNode::Kind::kMap && columns.size() > words) columns.resize(words);
  if (columns.size() == words) return columns;
  throw InputError(node.place, fmt::format("{} columns are named, but the probe '{}' has {} words",
                                           columns.size(), probe, words));
}

std::optional<Published> Firmware::published(const Settings& settings) const {
  const YamlNode* node = manifest_.find("published");
  if (node == nullptr) return std::nullopt;
  node->allow_keys({"source", "when", "cycles", "power"});
  Published published{.source = node->required("source").scalar()};
  if (const YamlNode* cycles = node->find("cycles")) {
    for (const YamlNode& entry : cycles->entries()) {
      published.cycles[entry.key] = entry.value({.unit = "cycles", .min = 1});
    }
  }
  if (const YamlNode* power = node->find("power")) {
    published.power_watts = power->value({.unit = "W", .min = 1e-9});
  }
  if (const YamlNode* conditions = node->find("when")) {
    for (const YamlNode& condition : conditions->entries()) {
      const Setting& setting = settings.named(condition.key, condition.place);
      if (condition.value(setting.declaration) != setting.value) return std::nullopt;
    }
  }
  return published;
}

}  // namespace earsim
