// Alone in its folder, because CLI11 takes long to compile.
#include "sim/cli/parser/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "isa/text/input_error.hpp"
#include "isa/text/suggest.hpp"

namespace earsim {
namespace {

constexpr std::size_t kHelpColumn = 30;

/// CLI11's own conversion would read 010 as 8.
int parse_count(const Option& option, const std::string& text) {
  int value = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && rest == text.data() + text.size() && value >= option.least) {
    return value;
  }
  throw InputError({option.long_name()}, "'" + text + "' is not a whole number of " +
                                             std::to_string(option.least) + " or more");
}

void store(const Option& option, const CLI::results_t& values) {
  if (const auto* list = std::get_if<std::vector<std::string>*>(&option.target)) {
    **list = values;
    return;
  }
  if (values.size() > 1) throw InputError({option.long_name()}, "give this option only once");
  if (values.back().empty()) throw InputError({option.long_name()}, "the value is empty");
  if (const auto* count = std::get_if<int*>(&option.target)) {
    **count = parse_count(option, values.back());
  } else {
    *std::get<std::string*>(option.target) = values.back();
  }
}

void add_option(CLI::App& command, const Option& option) {
  if (const auto* flag = std::get_if<bool*>(&option.target)) {
    command.add_flag_callback(option.names, [target = *flag] { *target = true; }, option.help);
    return;
  }
  const CLI::callback_t callback = [&option](const CLI::results_t& values) {
    store(option, values);
    return true;
  };
  CLI::Option* added = command.add_option(option.names, callback, option.help);
  added->type_name(option.value_name)->required(option.required);
  if (!added->get_positional()) added->take_all();
}

std::string example_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  " + example;
  return text;
}

void refuse_unknown_command(const std::vector<Usage>& commands, const std::string& name) {
  std::vector<std::string> names;
  for (const Usage& usage : commands) {
    if (usage.name == name) return;
    names.push_back(usage.name);
  }
  const std::string hint = did_you_mean(name, names);
  throw InputError({"earsim"}, "unknown command '" + name + "'" +
                                   (hint.empty() ? "; `earsim --help` lists them" : hint));
}

[[noreturn]] void refuse_stray_argument(const Usage& usage, const std::string& argument) {
  const std::string see_help = "; see `earsim " + usage.name + " --help`";
  if (!argument.starts_with('-')) {
    throw InputError({"earsim"}, "'" + argument + "' needs an option before it" + see_help);
  }
  const std::string name = argument.substr(0, argument.find('='));
  std::vector<std::string> names;
  names.reserve(usage.options.size());
  for (const Option& option : usage.options) names.push_back(option.long_name());
  const std::string hint = did_you_mean(name, names);
  throw InputError({"earsim"}, "unknown option '" + name + "'" + (hint.empty() ? see_help : hint));
}

/// The arguments after the program's name, with `help [COMMAND]` as `[COMMAND] --help`.
std::vector<std::string> arguments_of(int argc, const char* const* argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty() || arguments.front() != "help") return arguments;
  arguments.erase(arguments.begin());
  arguments.emplace_back("--help");
  return arguments;
}

}  // namespace

std::optional<std::size_t> parse_arguments(const std::vector<Usage>& commands, int argc,
                                           const char* const* argv) {
  CLI::App app("A cycle-approximate simulator of a dual-core hearing-aid SoC.", "earsim");
  app.set_version_flag("--version", "earsim " EARSIM_VERSION);
  app.get_formatter()->column_width(kHelpColumn);
  app.require_subcommand(0, 1);
  std::vector<std::string> first_examples;
  for (const Usage& usage : commands) {
    CLI::App* command = app.add_subcommand(usage.name, usage.summary);
    command->footer(example_text(usage.examples))->allow_extras();
    for (const Option& option : usage.options) add_option(*command, option);
    if (!usage.examples.empty()) first_examples.push_back(usage.examples.front());
  }
  app.footer(example_text(first_examples) +
             "\n\n`earsim SUBCOMMAND --help` gives the options of each."
             "\nExit status: 0 success, 1 the firmware failed, 2 bad input, 3 a bug in earsim.");

  const std::vector<std::string> arguments = arguments_of(argc, argv);
  if (!arguments.empty() && !arguments.front().starts_with('-')) {
    refuse_unknown_command(commands, arguments.front());
  }
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));  // CLI11 takes them backwards.
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError({"earsim"}, std::string(error.what()) + "; see --help");
  }
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const CLI::App* command = app.get_subcommand(commands[index].name);
    if (!command->parsed()) continue;
    for (const std::string& stray : command->remaining()) {
      if (stray != "--") refuse_stray_argument(commands[index], stray);
    }
    return index;
  }
  throw InputError({"earsim"}, "give a command, such as `earsim run`; --help lists them");
}

}  // namespace earsim
