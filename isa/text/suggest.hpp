#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earsim {

/// "; did you mean 'NAME'?" for the known name closest to a misspelt one, or "" if none is close.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& known);

}  // namespace earsim
