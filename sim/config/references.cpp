#include "sim/config/references.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace earsim {

std::string referenced_path(const std::string& name, const Place& place,
                            const std::vector<std::string>& built_in) {
  if (std::ranges::contains(built_in, name)) return name;
  const std::filesystem::path folder = std::filesystem::path(place.source).parent_path();
  return unlike_built_in((folder / name).lexically_normal(), built_in);
}

std::string unlike_built_in(const std::string& path, const std::vector<std::string>& built_in) {
  return std::ranges::contains(built_in, path) ? "./" + path : path;
}

std::vector<Assignment> assignments_in(const YamlNode& map) {
  std::vector<Assignment> all;
  for (const YamlNode& entry : map.entries()) {
    if (entry.kind != YamlNode::Kind::kMap) {
      all.push_back({entry.key, entry.scalar(), entry.place});
      continue;
    }
    for (const auto& [key, value, place] : assignments_in(entry)) {
      all.push_back({entry.key + '.' + key, value, place});
    }
  }
  std::set<std::string_view> keys;
  for (const Assignment& each : all) {
    if (keys.insert(each.key).second) continue;
    throw InputError(each.place, "duplicate key '" + each.key + "'");
  }
  return all;
}

}  // namespace earsim
