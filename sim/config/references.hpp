// How studies, measurements and test files name other files, and settings.
#pragma once

#include <string>
#include <vector>

#include "sim/config/yaml.hpp"

namespace earsim {

/// The path that `name` means at `place`: it is taken from that file's folder, unless it is one of
/// the `built_in` names. The path of a file is never one of those.
std::string referenced_path(const std::string& name, const Place& place,
                            const std::vector<std::string>& built_in = {});

/// `path`, as "./path" if it would otherwise be taken for one of the `built_in` names.
std::string unlike_built_in(const std::string& path, const std::vector<std::string>& built_in);

/// The entries of a map. As in a platform file, `a: {b: 1}` and `a.b: 1` set the same key.
std::vector<Assignment> assignments_in(const YamlNode& map);

}  // namespace earsim
