#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sim/cli/command.hpp"

namespace earsim {

/// Fills in the options of the command that the arguments name, and returns its index. Returns
/// nothing once it has printed help or the version. Throws InputError for anything else.
std::optional<std::size_t> parse_arguments(const std::vector<Usage>& commands, int argc,
                                           const char* const* argv);

}  // namespace earsim
