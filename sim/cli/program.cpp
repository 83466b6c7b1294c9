#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <exception>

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
  if (std::fflush(stdout) != 0) throw InputError({"standard output"}, std::strerror(errno));
  return status;
}

}  // namespace

ExitStatus run_program(int argc, const char* const* argv) {
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return ExitStatus::kBadInput;
  } catch (const std::exception& error) {
    fmt::print(stderr, "earsim: internal error: {}\n", error.what());
    return ExitStatus::kInternalError;
  }
}

}  // namespace earsim
