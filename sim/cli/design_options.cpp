#include "sim/cli/design_options.hpp"

#include <fmt/format.h>

#include "isa/text/words.hpp"
#include "sim/host/workers.hpp"

namespace earsim {

Options DesignOptions::options() {
  const auto firmware = fmt::format("A firmware folder, or one of {} (default {})",
                                    fmt::join(built_in_firmware(), ", "), kDefaultFirmware);
  return {
      {"FIRMWARE", &firmware_, "", firmware},
      {"--platform", &request_.platform, "NAME|FILE",
       fmt::format("The chip (default {})", kDefaultPlatform)},
      {"--model", &request_.model, "FILE", "A trained model, in place of the firmware's default"},
      {"--htk-config", &request_.htk_config, "FILE", "The front end, as HCopy was given it"},
      {"--set", &assignments_, "KEY=VALUE", "Change a setting; `earsim config` lists them"},
  };
}

Options DesignOptions::training_options() {
  Options all = options();
  all.front().required = true;
  all.front().help = "A firmware folder, or a built-in name";
  return without(all, "--model");
}

DesignRequest DesignOptions::request() const {
  DesignRequest request = request_;
  if (!firmware_.empty()) request.firmware = own_folder_first(firmware_);
  for (const std::string& text : assignments_) {
    request.settings.push_back(parse_assignment(text, {"--set"}));
  }
  return request;
}

Design DesignOptions::resolve_to_run() const {
  Design design = resolve(request());
  for (const Setting& setting : design.settings.all()) {
    if (setting.layer != Layer::kUser) continue;
    if (setting.declaration.effect != Declaration::Effect::kTraining) continue;
    throw InputError(setting.origin, fmt::format("'{}' only affects training; give it to `earsim "
                                                 "train`, and its model to --model",
                                                 setting.declaration.key));
  }
  return design;
}

std::vector<std::string> split_at_commas(const std::vector<std::string>& values) {
  std::vector<std::string> items;
  for (const std::string& value : values) {
    for (std::string_view rest = trimmed(value); !rest.empty();) {
      items.emplace_back(trimmed(take_until(rest, ',')));
    }
  }
  return items;
}

Option jobs_option(int& jobs) {
  jobs = default_worker_count();
  return {"-j,--jobs", &jobs, "N", "How many to run at once (default: one a processor)", false, 1};
}

Option engine_option(std::string& name) {
  return {"--engine", &name, "jit|interpreter",
          "How the CFX is executed; the results are the same"};
}

Option json_option(std::string& path) {
  return {"--json", &path, "FILE", "Write the result as JSON; - is standard output"};
}

}  // namespace earsim
