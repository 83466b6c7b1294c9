// Built-in signals at the extremes of what a converter can deliver. open_audio() takes their names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/audio/source.hpp"

namespace earsim {

inline constexpr std::string_view kStressPrefix = "stress:";

/// "stress:silence" and the rest.
std::vector<std::string> stress_signal_names();

/// Made at the requested rate, and the same on every input. They are defined at the converter, so
/// the request's gain does not apply. Throws InputError for an unknown name.
Recording stress_signal(const std::string& name, const AudioRequest& request);

}  // namespace earsim
