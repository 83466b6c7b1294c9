// The debugger's command language.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/debug/debugger.hpp"

namespace earsim::debug {

/// Carries out one line, and returns what to print. Throws InputError.
std::string execute_command(Debugger& debugger, std::string_view line);
/// The same for commands that only look; nothing if the line starts with no such command.
std::optional<std::string> execute_query(Debugger& debugger, std::string_view line);

/// Takes commands from standard input until it ends. From a terminal it prompts, and carries on
/// after a mistake; a script's first mistake throws InputError. False if the firmware was seen to
/// fail.
bool run_console(Target target);

}  // namespace earsim::debug
