// The one strict YAML loader. Scalars stay text until a Declaration parses them, every node knows
// its place, and a duplicate key is an error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "isa/text/input_error.hpp"
#include "sim/config/settings.hpp"

namespace earsim {

struct YamlNode {
  enum class Kind : std::uint8_t { kEmpty, kScalar, kList, kMap };
  Kind kind = Kind::kEmpty;
  std::string key;  ///< if the node is a value in a map
  Place place;      ///< of that key; otherwise of the node
  std::string text;
  std::vector<YamlNode> children;

  // Each of these throws an InputError if the node is of another kind.
  const std::string& scalar() const;
  const std::vector<YamlNode>& items() const;
  const std::vector<YamlNode>& entries() const;
  /// A list of scalars; a lone scalar counts as a list of one.
  std::vector<std::string> scalars() const;
  /// The scalar as `declaration` parses it; messages name this node's key.
  double value(Declaration declaration) const;

  const YamlNode* find(std::string_view name) const;
  const YamlNode& required(std::string_view name) const;
  /// The scalar under `name`, or "" without one.
  std::string optional_text(std::string_view name) const;
  /// Refuses the first key that is not among `known`.
  void allow_keys(const std::vector<std::string>& known) const;
  /// Refuses a document whose `format` is missing, or is not `version`.
  void require_format(int version) const;
};

inline constexpr std::size_t kMaxYamlBytes = 1 << 20;
inline constexpr std::size_t kMaxYamlNodes = 100'000;  ///< with every alias expanded
inline constexpr std::size_t kMaxYamlDepth = 32;

/// The single document in `text`. `source` names it in messages.
YamlNode parse_yaml(std::string_view text, const std::string& source);
/// The document in a file, on disk or built in.
YamlNode load_yaml(const std::string& path);

}  // namespace earsim
