// What a sub-command is. Options are plain data, so that only sim/cli/parser includes CLI11.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace earsim {

enum class ExitStatus : std::uint8_t {
  kSuccess = 0,
  kFirmwareFailed = 1,  ///< a fault, a missed deadline or a finding
  kBadInput = 2,
  kInternalError = 3,
};

struct Option {
  /// "--audio" or "-o,--output"; a name without dashes, such as "FIRMWARE", is positional.
  std::string names;
  /// Where the value goes. A bool is a flag, a list may be given many times, and an int is a
  /// count or a seed. What the target holds beforehand is the default.
  std::variant<std::string*, std::vector<std::string>*, bool*, int*> target;
  std::string value_name;  ///< such as "FILE", for --help
  std::string help;
  bool required = false;
  int least = 0;  ///< of an int

  /// "--output" for "-o,--output".
  std::string long_name() const { return names.substr(names.rfind(',') + 1); }
};
using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.append_range(second);
  return first;
}

inline Options without(Options options, std::string_view long_name) {
  std::erase_if(options, [&](const Option& option) { return option.long_name() == long_name; });
  return options;
}

struct Usage {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  ///< whole command lines
  Options options;
};

class Command {
 public:
  virtual ~Command() = default;
  /// The options point into this object, and are filled in before `execute`.
  virtual Usage usage() = 0;
  /// Throws InputError for bad input.
  virtual ExitStatus execute() = 0;
};

/// Every sub-command, in the order of --help.
std::vector<std::unique_ptr<Command>> all_commands();

/// The whole program: parses the arguments, executes a command, and turns errors into one line.
ExitStatus run_program(int argc, const char* const* argv);

}  // namespace earsim
