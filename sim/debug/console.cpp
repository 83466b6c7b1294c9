#include "sim/debug/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"

namespace earsim::debug {
namespace {

constexpr std::size_t kLongestCommand = 4096;
constexpr const char* kScriptName = "standard input";

std::atomic<bool> pause_requested = false;

/// Nothing at the end of the input.
std::optional<std::string> read_command_line(const Place& place) {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (byte == '\r') {
      const int next = std::getchar();
      if (next != '\n') std::ungetc(next, stdin);
      break;
    }
    if (line.size() == kLongestCommand) {
      throw InputError(place, fmt::format("a line holds at most {} bytes", kLongestCommand));
    }
    line += static_cast<char>(byte);
  }
  return line;
}

}  // namespace

bool run_console(Target target) {
  const bool interactive = ::isatty(STDIN_FILENO) != 0;
  if (interactive) std::signal(SIGINT, [](int) { pause_requested = true; });
  Debugger debugger(std::move(target), [] { return pause_requested.load(); });
  if (interactive) fmt::print("`help` lists the commands\n{}", execute_command(debugger, "where"));

  bool failed = !debugger.failure().empty();
  for (Place place{kScriptName, 1};; ++place.line) {
    if (interactive) fmt::print("(earsim) ");
    std::fflush(stdout);
    const std::optional<std::string> line = read_command_line(place);
    if (!line) break;
    pause_requested = false;
    try {
      const std::string clean = clean_text(*line, kScriptName);
      const std::string_view command = trimmed(std::string_view(clean).substr(0, clean.find(';')));
      if (command == "quit" || command == "q") break;
      if (command.empty() || command.starts_with('#')) continue;
      fmt::print("{}", execute_command(debugger, command));
    } catch (const InputError& error) {
      // A fault in the audio, which only a run finds, has a place of its own.
      const bool ours = error.place().source == "debug" || error.place().source == kScriptName;
      if (!ours) throw;
      if (!interactive) throw InputError(place, error.cause());
      fmt::print(stderr, "error: {}\n", error.cause());
    }
    failed = failed || !debugger.failure().empty();
  }
  return !failed;
}

}  // namespace earsim::debug
