#include "sim/power/battery.hpp"

namespace earsim {

std::vector<std::string> Battery::left_out() const {
  std::vector<std::string> names;
  for (const OtherLoad& load : loads) {
    if (!load.watts) names.push_back(load.name);
  }
  return names;
}

Battery battery_life(const Settings& settings, double chip_watts) {
  const auto given = [&](const char* key) {
    const double value = settings.number(key);
    return value > 0 ? std::optional(value) : std::nullopt;
  };
  std::optional<double> regulator_loss;
  if (const auto efficiency = given("load.regulator")) {
    regulator_loss = chip_watts / *efficiency - chip_watts;
  }
  Battery battery{chip_watts,
                  {{"microphones", given("load.microphones")},
                   {"receiver", given("load.receiver")},
                   {"regulator", regulator_loss}}};
  for (const OtherLoad& load : battery.loads) battery.watts += load.watts.value_or(0);

  const auto add_cell = [&](std::string_view size, double ampere_hours) {
    const double watt_hours = ampere_hours * settings.number("battery.voltage");
    return battery.cells.emplace_back(
        CellLife{std::string(size), ampere_hours, watt_hours / battery.watts});
  };
  for (const auto& [size, ampere_hours] : kZincAirCells) add_cell(size, ampere_hours);
  battery.chosen = battery.cells.at(static_cast<std::size_t>(settings.number("battery.size")));
  if (const auto capacity = given("battery.capacity")) battery.chosen = add_cell("", *capacity);
  return battery;
}

}  // namespace earsim
