#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <exception>
#include <filesystem>

#include "isa/text/input_error.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/parser/parser.hpp"

namespace earsim {
namespace {

ExitStatus dispatch(int argc, const char* const* argv) {
  const auto commands = all_commands();
  std::vector<Usage> usages;
  usages.reserve(commands.size());
  for (const auto& command : commands) usages.push_back(command->usage());
  const auto chosen = parse_arguments(usages, argc, argv);
  const ExitStatus status = chosen ? commands[*chosen]->execute() : ExitStatus::kSuccess;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw InputError({"standard output"}, std::strerror(errno));
  }
  return status;
}

/// Not with fmt::print, which would throw if standard error is on the disk that is full.
ExitStatus report_failure(const std::string& message, ExitStatus status) {
  std::fputs((message + '\n').c_str(), stderr);
  return status;
}

}  // namespace

ExitStatus run_program(int argc, const char* const* argv) {
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    return report_failure(error.what(), ExitStatus::kBadInput);
  } catch (const std::filesystem::filesystem_error& error) {
    return report_failure(InputError({"earsim"}, error.what()).what(), ExitStatus::kBadInput);
  } catch (const std::exception& error) {
    if (std::ferror(stdout) != 0 || std::ferror(stderr) != 0) {
      return report_failure(InputError({"standard output"}, error.what()).what(),
                            ExitStatus::kBadInput);
    }
    return report_failure(fmt::format("earsim: internal error: {}", error.what()),
                          ExitStatus::kInternalError);
  }
}

}  // namespace earsim
