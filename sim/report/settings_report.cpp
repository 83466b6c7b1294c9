#include "sim/report/settings_report.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "sim/config/chip_settings.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/json.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

/// "hear" for "hear.cost.fft_setup", and "" for a key without a dot.
std::string group_of(const std::string& key) {
  const std::size_t dot = key.find('.');
  return dot == std::string::npos ? "" : key.substr(0, dot);
}

std::string short_origin(const Place& place) {
  return Place{std::filesystem::path(place.source).filename().string(), place.line}.text();
}

std::string chip_reference() {
  Settings settings = chip_settings();
  load_platform(kDefaultPlatform, settings);
  TextTable table("lllll", {"Key", kDefaultPlatform, "Basis", "Range", "Meaning"});
  for (const Setting& setting : settings.all()) {
    const Declaration& declared = setting.declaration;
    const bool follows = setting.layer == Layer::kUnset;
    table.add({"`" + declared.key + "`", follows ? "as `" + declared.follows + "`" : setting.text(),
               std::string(basis_name(setting.basis)), declared.range(), declared.description});
  }
  return table.markdown();
}

std::string firmware_reference(const Firmware& firmware) {
  Settings settings;
  firmware.declare_parameters(settings);
  TextTable table("llll", {"Key", "Default", "Range", "Meaning"});
  for (const Setting& setting : settings.all()) {
    const Declaration& declared = setting.declaration;
    const bool for_training = declared.effect == Declaration::Effect::kTraining;
    table.add({"`" + declared.key + "`", setting.text(), declared.range(),
               (for_training ? "For `train`. " : "") + declared.description});
  }
  return fmt::format("\n## Firmware `{}`\n\n{}", firmware.name(), table.markdown());
}

}  // namespace

std::string settings_text(const Design& design) {
  TextTable table("lllll", {"setting", "value", "basis", "from", "meaning"});
  std::string group;
  for (const Setting& setting : design.settings.all()) {
    const Declaration& declared = setting.declaration;
    if (group != group_of(declared.key)) table.add({});
    group = group_of(declared.key);
    table.add({declared.key, setting.text(), std::string(basis_name(setting.basis)),
               short_origin(setting.origin), declared.description});
  }
  TextTable files("ll");
  files.add({"platform", fmt::format("{}", fmt::join(design.platform.files, ", which extends "))});
  files.add({"firmware", design.firmware.folder()});
  if (design.model != nullptr) files.add({"model", design.model_path});
  return files.text() + '\n' + table.text();
}

std::string settings_json(const Settings& settings) {
  Json json = {{"schema", kJsonSchema}};
  for (const Setting& setting : settings.all()) {
    const Declaration& declared = setting.declaration;
    json["settings"][declared.key] = {
        {"value", setting.text()},         {"number", setting.value},
        {"unit", declared.unit},           {"basis", basis_name(setting.basis)},
        {"origin", setting.origin.text()}, {"note", setting.note},
        {"range", declared.range()},       {"description", declared.description}};
  }
  return json_text(json);
}

std::string settings_manual() {
  std::string page = read_file(built_in_path("sim/report/settings_preface.txt")) + chip_reference();
  for (const std::string& name : built_in_firmware()) page += firmware_reference(Firmware(name));
  return page;
}

}  // namespace earsim
