// Settings, for `earsim config` and for the manual.
#pragma once

#include <string>

#include "sim/run/design.hpp"

namespace earsim {

std::string settings_text(const Design& design);
std::string settings_json(const Settings& settings);

/// docs/settings.md.
std::string settings_manual();

}  // namespace earsim
