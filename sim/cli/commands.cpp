// To add a command, write NAME_command.cpp in this folder and name its maker twice below.
#include "sim/cli/command.hpp"

namespace earsim {

std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_check_command();
std::unique_ptr<Command> make_debug_command();
std::unique_ptr<Command> make_train_command();
std::unique_ptr<Command> make_eval_command();
std::unique_ptr<Command> make_sweep_command();
std::unique_ptr<Command> make_diff_command();
std::unique_ptr<Command> make_calibrate_command();
std::unique_ptr<Command> make_reproduce_command();
std::unique_ptr<Command> make_config_command();
std::unique_ptr<Command> make_bound_command();
std::unique_ptr<Command> make_test_command();
std::unique_ptr<Command> make_new_command();
std::unique_ptr<Command> make_asm_command();
std::unique_ptr<Command> make_disasm_command();
std::unique_ptr<Command> make_manual_command();

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(make_run_command());
  commands.push_back(make_check_command());
  commands.push_back(make_debug_command());
  commands.push_back(make_train_command());
  commands.push_back(make_eval_command());
  commands.push_back(make_sweep_command());
  commands.push_back(make_diff_command());
  commands.push_back(make_calibrate_command());
  commands.push_back(make_reproduce_command());
  commands.push_back(make_config_command());
  commands.push_back(make_bound_command());
  commands.push_back(make_test_command());
  commands.push_back(make_new_command());
  commands.push_back(make_asm_command());
  commands.push_back(make_disasm_command());
  commands.push_back(make_manual_command());
  return commands;
}

}  // namespace earsim
