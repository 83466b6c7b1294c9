// Platform files: a value and its basis for every setting of the chip.
#pragma once

#include <string>
#include <vector>

#include "sim/config/settings.hpp"

namespace earsim {

inline constexpr const char* kDefaultPlatform = "ezairo5900";
inline constexpr int kPlatformFormat = 1;
inline constexpr std::size_t kLongestExtendsChain = 16;

struct Platform {
  std::string name;
  std::string description;
  std::vector<std::string> files;  ///< its own, then those that it extends
};

/// Sets `settings` from a built-in platform or a file, and from those that it extends. Every
/// setting that follows no other must get a value. `place` is where the name was given.
Platform load_platform(const std::string& name_or_file, Settings& settings,
                       const Place& place = {"--platform"});

std::vector<std::string> built_in_platforms();

}  // namespace earsim
