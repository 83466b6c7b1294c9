// Runs another program, with no shell in between.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earsim {

struct ProcessResult {
  /// The exit status, or 128 plus the signal that ended it.
  int status = 0;
  std::string output;
  std::string errors;
};

/// The first word is looked up in PATH. Throws InputError if the program cannot be started.
ProcessResult run_process(const std::vector<std::string>& words, std::string_view input = {});

/// The words as a line that a POSIX shell splits into the same words, and expands nothing in.
std::string shell_line(const std::vector<std::string>& words);

/// The absolute path of the running program.
std::string program_path();

}  // namespace earsim
