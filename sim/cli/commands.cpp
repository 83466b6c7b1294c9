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
  for (const auto make :
       {make_run_command, make_check_command, make_debug_command, make_train_command,
        make_eval_command, make_sweep_command, make_diff_command, make_calibrate_command,
        make_reproduce_command, make_config_command, make_bound_command, make_test_command,
        make_new_command, make_asm_command, make_disasm_command, make_manual_command}) {
    commands.push_back(make());
  }
  return commands;
}

}  // namespace earsim
