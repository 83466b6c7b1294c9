#include "sim/config/yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "isa/text/suggest.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

[[noreturn]] void refuse_kind(const YamlNode& node, std::string_view expected) {
  throw InputError(node.place, node.key.empty() ? fmt::format("expected {}", expected)
                                                : fmt::format("'{}' needs {}", node.key, expected));
}

}  // namespace

const std::string& YamlNode::scalar() const {
  if (kind != Kind::kScalar) refuse_kind(*this, "a single value");
  return text;
}

const std::vector<YamlNode>& YamlNode::items() const {
  if (kind != Kind::kList && kind != Kind::kEmpty) refuse_kind(*this, "a list, such as [a, b]");
  return children;
}

const std::vector<YamlNode>& YamlNode::entries() const {
  if (kind != Kind::kMap && kind != Kind::kEmpty) refuse_kind(*this, "entries like 'key: value'");
  return children;
}

std::vector<std::string> YamlNode::scalars() const {
  if (kind == Kind::kScalar) return {text};
  std::vector<std::string> texts;
  for (const YamlNode& item : items()) texts.push_back(item.scalar());
  return texts;
}

double YamlNode::value(Declaration declaration) const {
  if (!key.empty()) declaration.key = key;
  return declaration.parse(scalar(), place);
}

const YamlNode* YamlNode::find(std::string_view name) const {
  const auto found = std::ranges::find(entries(), name, &YamlNode::key);
  return found == children.end() ? nullptr : &*found;
}

const YamlNode& YamlNode::required(std::string_view name) const {
  if (const YamlNode* node = find(name)) return *node;
  throw InputError(place, fmt::format("the key '{}' is missing{}", name,
                                      key.empty() ? "" : fmt::format(" from '{}'", key)));
}

std::string YamlNode::optional_text(std::string_view name) const {
  const YamlNode* node = find(name);
  return node == nullptr || node->kind == Kind::kEmpty ? "" : node->scalar();
}

void YamlNode::allow_keys(const std::vector<std::string>& known) const {
  for (const YamlNode& entry : entries()) {
    if (std::ranges::contains(known, entry.key)) continue;
    std::string hint = did_you_mean(entry.key, known);
    if (hint.empty()) hint = fmt::format("; the keys here are {}", fmt::join(known, ", "));
    throw InputError(entry.place, fmt::format("unknown key '{}'{}", entry.key, hint));
  }
}

void YamlNode::require_format(int version) const {
  const YamlNode* format = find("format");
  if (format == nullptr) {
    throw InputError(place, fmt::format("the file must state 'format: {}'", version));
  }
  if (format->scalar() != std::to_string(version)) {
    throw InputError(format->place, fmt::format("this is format {}, and earsim reads format {}",
                                                format->text, version));
  }
}

YamlNode load_yaml(const std::string& path) {
  // Each point of a sweep loads the same few files, and parsing them would be a sixth of its time.
  static std::map<std::pair<std::string, std::string>, YamlNode> parsed;
  std::pair file(path, read_text_file(path));
  if (const auto known = parsed.find(file); known != parsed.end()) return known->second;
  YamlNode document = parse_yaml(file.second, path);
  return parsed[std::move(file)] = std::move(document);
}

}  // namespace earsim
