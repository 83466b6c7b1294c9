#include <fmt/format.h>

#include "sim/cli/command.hpp"
#include "sim/cli/design_options.hpp"
#include "sim/host/output_file.hpp"
#include "sim/report/settings_report.hpp"

namespace earsim {
namespace {

class ConfigCommand : public Command {
 public:
  Usage usage() override {
    return {"config",
            "Print every resolved setting, with its basis, origin and meaning",
            {"earsim config", "earsim config fir --set clock=1.28MHz --json -"},
            design_.options() + Options{json_option(json_path_)}};
  }

  ExitStatus execute() override {
    const Design design = resolve(design_.request());
    if (!json_path_.empty()) write_file(json_path_, settings_json(design.settings));
    if (!is_standard_output(json_path_)) fmt::print("{}", settings_text(design));
    return ExitStatus::kSuccess;
  }

 private:
  DesignOptions design_;
  std::string json_path_;
};

}  // namespace

std::unique_ptr<Command> make_config_command() { return std::make_unique<ConfigCommand>(); }

}  // namespace earsim
