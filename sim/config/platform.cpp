#include "sim/config/platform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "isa/text/suggest.hpp"
#include "sim/config/yaml.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

/// A built-in name wins; anything else is a path from `folder`.
std::string find_platform_file(const std::string& name, const std::filesystem::path& folder,
                               const Place& place) {
  const std::vector<std::string> known = built_in_platforms();
  if (std::ranges::contains(known, name)) {
    return built_in_path("platforms/" + name + ".yaml");
  }
  std::string path = (folder / name).lexically_normal().string();
  if (is_file(path)) return path;
  throw InputError(place, fmt::format("'{}' is no file, and no built-in platform ({}){}", name,
                                      fmt::join(known, ", "), did_you_mean(name, known)));
}

Basis read_basis(const YamlNode& node) {
  const std::vector bases{Basis::kPublished, Basis::kFitted, Basis::kAssumed};
  Declaration declaration{.type = Declaration::Type::kChoice};
  for (const Basis basis : bases) declaration.choices.emplace_back(basis_name(basis));
  return bases[static_cast<std::size_t>(node.value(declaration))];
}

/// Applies one file's entries. `a: {b: 1}` and `a.b: 1` set the same key.
class PlatformReader {
 public:
  explicit PlatformReader(Settings& settings) : settings_(settings) {}

  void read(const YamlNode& node, const std::string& key) {
    const bool is_map = node.kind == YamlNode::Kind::kMap;
    if (is_map && settings_.find(key) == nullptr && node.find("value") == nullptr) {
      for (const YamlNode& entry : node.entries()) read(entry, key + "." + entry.key);
      return;
    }
    const Setting& before = settings_.named(key, node.place);
    if (before.origin.source == node.place.source) {
      throw InputError(node.place, fmt::format("duplicate key '{}', first given on line {}", key,
                                               before.origin.line));
    }
    if (is_map) node.allow_keys({"value", "basis", "note"});
    const YamlNode& value = is_map ? node.required("value") : node;
    Setting& setting = settings_.set({key, value.scalar(), node.place}, Layer::kFile);
    if (!is_map) return;
    if (const YamlNode* basis = node.find("basis")) setting.basis = read_basis(*basis);
    setting.note = node.optional_text("note");
  }

 private:
  Settings& settings_;
};

void apply_platform_file(const std::string& path, Platform& platform, Settings& settings) {
  platform.files.push_back(path);
  const YamlNode document = load_yaml(path);
  document.require_format(kPlatformFormat);
  if (platform.files.size() == 1) platform.description = document.optional_text("description");

  if (const YamlNode* extends = document.find("extends")) {
    const std::string parent = find_platform_file(
        extends->scalar(), std::filesystem::path(path).parent_path(), extends->place);
    if (std::ranges::contains(platform.files, parent)) {
      throw InputError(extends->place, fmt::format("'extends' goes round in a circle: {} -> {}",
                                                   fmt::join(platform.files, " -> "), parent));
    }
    if (platform.files.size() >= kLongestExtendsChain) {
      throw InputError(extends->place,
                       fmt::format("'extends' may chain {} files at most", kLongestExtendsChain));
    }
    apply_platform_file(parent, platform, settings);
  }

  PlatformReader reader(settings);
  for (const YamlNode& entry : document.entries()) {
    if (entry.key == "format" || entry.key == "description" || entry.key == "extends") continue;
    reader.read(entry, entry.key);
  }
}

}  // namespace

std::vector<std::string> built_in_platforms() {
  std::vector<std::string> names;
  for (const std::filesystem::path file : list_folder(built_in_path("platforms"))) {
    if (file.extension() == ".yaml") names.push_back(file.stem().string());
  }
  return names;
}

Platform load_platform(const std::string& name_or_file, Settings& settings, const Place& place) {
  const std::string path = find_platform_file(name_or_file, "", place);
  Platform platform{.name = std::filesystem::path(path).stem().string()};
  apply_platform_file(path, platform, settings);
  for (const Setting& setting : settings.all()) {
    if (setting.layer != Layer::kUnset || !setting.declaration.follows.empty()) continue;
    throw InputError({path}, fmt::format("'{}' has no value; give one, or add 'extends: {}'",
                                         setting.declaration.key, kDefaultPlatform));
  }
  return platform;
}

}  // namespace earsim
