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

std::string long_name(const Option& option) {
  return option.names.substr(option.names.rfind(',') + 1);
}

/// CLI11's own conversion would read 010 as 8.
int parse_count(const Option& option, const std::string& text) {
  int value = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && rest == text.data() + text.size() && value >= option.least)
    return value;
  throw InputError({long_name(option)}, "'" + text + "' is not a whole number of " +
                                            std::to_string(option.least) + " or more");
}

void store(const Option& option, const CLI::results_t& values) {
  if (const auto* text = std::get_if<std::string*>(&option.target)) {
    if (values.back().empty()) throw InputError({long_name(option)}, "the value is empty");
    **text = values.back();
  } else if (const auto* count = std::get_if<int*>(&option.target)) {
    **count = parse_count(option, values.back());
  } else {
    *std::get<std::vector<std::string>*>(option.target) = values;
  }
}

void add_option(CLI::App& command, const Option& option) {
  if (const auto* flag = std::get_if<bool*>(&option.target)) {
    command.add_flag_callback(
        option.names, [target = *flag] { *target = true; }, option.help);
    return;
  }
  const CLI::callback_t callback = [&option](const CLI::results_t& values) {
    store(option, values);
    return true;
  };
  CLI::Option* added = command.add_option(option.names, callback, option.help);
  added->type_name(option.value_name)->required(option.required);
  if (!std::holds_alternative<std::vector<std::string>*>(option.target)) return;
  added->take_all();
  // A named option takes one value each time, or it would swallow the positional after it.
  if (added->get_positional()) added->expected(1, -1)->allow_extra_args();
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
    command->footer(example_text(usage.examples));
    for (const Option& option : usage.options) add_option(*command, option);
    if (!usage.examples.empty()) first_examples.push_back(usage.examples.front());
  }
  app.footer(example_text(first_examples) +
             "\n\nExit status: 0 success, 1 the firmware failed, 2 bad input.");

  if (argc > 1 && argv[1][0] != '-') refuse_unknown_command(commands, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError({"earsim"}, std::string(error.what()) + "; see --help");
  }
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (app.got_subcommand(commands[index].name)) return index;
  }
  throw InputError({"earsim"}, "give a command, such as `earsim run`; --help lists them");
}

}  // namespace earsim
