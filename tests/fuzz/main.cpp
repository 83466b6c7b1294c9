// libFuzzer's entry points. The first argument, --NAME, picks the target; libFuzzer skips it.
#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <map>

#include "isa/text/input_error.hpp"
#include "targets.hpp"

namespace {

using Target = void (*)(const std::string&);

Target chosen_target = nullptr;

Target find_target(const std::string& option) {
  namespace fuzz = earsim::fuzz;
  const std::map<std::string, Target> targets = {
      {"assembler", fuzz::assembler},   {"image", fuzz::image},         {"mmf", fuzz::mmf},
      {"htk_config", fuzz::htk_config}, {"model", fuzz::model},         {"tables", fuzz::tables},
      {"labels", fuzz::labels},         {"events", fuzz::events},       {"dap", fuzz::dap},
      {"engines", fuzz::engines},       {"hear_step", fuzz::hear_step}, {"chip", fuzz::chip}};
  for (const auto& [name, target] : targets) {
    if (option == "--" + name) return target;
  }
  for (const auto& [name, target] : targets) fmt::print("{}\n", name);
  std::exit(option == "--list" ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): the libraries' own.
extern "C" int sc_main(int /*count*/, char** /*arguments*/) { return 0; }  // SystemC links to it

// SystemC's threads switch stacks. The search for leaks would read one that has been freed.
extern "C" int __lsan_is_turned_off() { return chosen_target == earsim::fuzz::chip ? 1 : 0; }
extern "C" const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  chosen_target = find_target(*count > 1 ? (*arguments)[1] : "");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen_target(std::string(data, data + size));
  } catch (const earsim::InputError&) {
    // Ignored: a refusal is a right answer.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
