#include "sim/calibrate/measurements.hpp"

#include "sim/config/references.hpp"
#include "sim/power/coefficients.hpp"

namespace earsim {
namespace {

constexpr int kMeasurementsFormat = 1;

/// The path that `map` gives under `key`. Or `otherwise`, if it gives none.
std::string path_under(const YamlNode& map, const char* key, const std::string& otherwise,
                       const std::vector<std::string>& built_in = {}) {
  const std::string name = map.optional_text(key);
  return name.empty() ? otherwise : referenced_path(name, map.place, built_in);
}

MeasuredRun read_measurement(const YamlNode& node, std::size_t number) {
  node.allow_keys({"name", "firmware", "audio", "model", "htk_config", "set", "power"});
  const YamlNode& power = node.required("power");
  // A bare 0.225 would be watts, which nobody means.
  if (!power.scalar().ends_with('W')) {
    throw InputError(power.place, "'power' needs its unit, as in 0.225 mW");
  }
  MeasuredRun run{
      .name = node.optional_text("name"),
      .place = node.place,
      .request = {.firmware = path_under(node, "firmware", kDefaultFirmware, built_in_firmware()),
                  .model = path_under(node, "model", ""),
                  .htk_config = path_under(node, "htk_config", "")},
      .audio = path_under(node, "audio", kDemoAudioPath),
      .watts = power.value({.unit = "W", .min = 1e-9, .max = 10})};
  if (run.name.empty()) run.name = "run " + std::to_string(number);
  if (const YamlNode* set = node.find("set")) run.request.settings = assignments_in(*set);
  return run;
}

}  // namespace

MeasurementFile read_measurements(const std::string& path) {
  const YamlNode document = load_yaml(path);
  document.require_format(kMeasurementsFormat);
  document.allow_keys({"format", "platform", "fit", "runs"});
  MeasurementFile measurements{
      path_under(document, "platform", kDefaultPlatform, built_in_platforms()),
      {{std::string(kRemainderScale), document.place}}};
  if (const YamlNode* named = document.find("platform")) measurements.platform_place = named->place;
  if (const YamlNode* fit = document.find("fit")) {
    measurements.fit.clear();
    for (const std::string& key : fit->scalars()) measurements.fit.push_back({key, fit->place});
    if (measurements.fit.empty()) throw InputError(fit->place, "'fit' names no coefficient");
  }
  const YamlNode& runs = document.required("runs");
  for (const YamlNode& run : runs.items()) {
    measurements.runs.push_back(read_measurement(run, measurements.runs.size() + 1));
  }
  if (measurements.runs.empty()) throw InputError(runs.place, "there is no run to fit to");
  return measurements;
}

}  // namespace earsim
