#include <fmt/format.h>

#include <filesystem>

#include "isa/text/input_error.hpp"
#include "sim/cli/command.hpp"
#include "sim/host/input_file.hpp"
#include "sim/host/output_file.hpp"
#include "sim/host/process.hpp"

namespace earsim {
namespace {

class NewCommand : public Command {
 public:
  Usage usage() override {
    return {"new",
            "Make a small working firmware, with a unit test, to start from",
            {"earsim new my_firmware"},
            {{"DIR", &folder_, "", "The folder to make", true}}};
  }

  ExitStatus execute() override {
    const std::filesystem::path starter = built_in_path("sim/starter");
    const std::filesystem::path folder = folder_;
    const std::vector<std::string> names = list_folder(starter.string());
    for (const std::string& name : names) {
      const std::string path = (folder / name).string();
      if (is_file(path)) throw InputError({path}, "this file exists; name a new folder");
    }
    make_folder(folder_);
    for (const std::string& name : names) {
      write_file((folder / name).string(), read_file((starter / name).string()));
    }
    fmt::print("Made {} with {}. Try:\n", folder_, fmt::join(names, ", "));
    // A bare name could be taken for a built-in firmware.
    const std::string argument = (std::filesystem::path(".") / folder).string();
    for (const char* command : {"run", "test", "check"}) {
      fmt::print("  {}\n", shell_line({"earsim", command, argument}));
    }
    return ExitStatus::kSuccess;
  }

 private:
  std::string folder_;
};

}  // namespace

std::unique_ptr<Command> make_new_command() { return std::make_unique<NewCommand>(); }

}  // namespace earsim
