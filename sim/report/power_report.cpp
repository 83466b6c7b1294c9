#include "sim/report/power_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/config/quantity.hpp"
#include "sim/power/operating_point.hpp"

namespace earsim {
namespace {

std::string range_text(const Watts& watts) {
  return fmt::format("{} to {}", microwatts(watts.low), microwatts(watts.high));
}

std::string cells_text(const Battery& battery) {
  std::vector<std::string> others;
  for (const CellLife& cell : battery.cells) {
    if (cell.size == battery.chosen.size) continue;
    others.push_back(fmt::format("{}: {} h", cell.size, grouped(cell.hours)));
  }
  return fmt::format("{}: {} (size {})", cell_name(battery.chosen), life_text(battery.chosen),
                     fmt::join(others, "; "));
}

std::string states_text(const RunResult& result) {
  std::vector<std::string> clauses;
  for (const CoreResult* core : {&result.cfx, &result.hear}) {
    if (core->load() == 0) continue;
    clauses.push_back(
        fmt::format("{} µW ({})", microwatts(core->watts / core->load()), core->title()));
  }
  return fmt::format("{} µW with both cores asleep; a core adds, while it is busy, {}",
                     microwatts(result.power.asleep), fmt::join(clauses, ", "));
}

std::string limit_text(const Settings& settings) {
  return fmt::format("{} carries up to {}; this clock needs {:g} V", settings.at("supply").text(),
                     format_quantity(highest_clock(settings, settings.number("supply")), "Hz", 3),
                     lowest_supply(settings));
}

Json cell_json(const CellLife& cell) {
  return {{"size", cell.size.empty() ? Json() : Json(cell.size)},
          {"capacity_mah", 1e3 * cell.ampere_hours},
          {"hours", cell.hours}};
}

}  // namespace

std::string microwatts(double watts) {
  const double value = 1e6 * watts;
  return value == 0 || value >= 0.1 ? fmt::format("{:.1f}", value) : fmt::format("{:.1g}", value);
}

std::string life_text(const CellLife& life) {
  constexpr double kHoursADay = 24;
  if (!std::isfinite(life.hours)) return "no end";
  if (life.hours < 2 * kHoursADay) return fmt::format("{:.3g} h", life.hours);
  return fmt::format("{} h, {} days", grouped(life.hours), grouped(life.hours / kHoursADay));
}

std::string cell_name(const CellLife& life) {
  return life.size.empty() ? format_quantity(life.ampere_hours, "Ah") : "size " + life.size;
}

std::string loads_text(const Battery& battery) {
  std::vector<std::string> clauses;
  for (const auto& [name, watts] : battery.loads) {
    if (watts) clauses.push_back(fmt::format("{} {} µW", name, microwatts(*watts)));
  }
  const std::vector<std::string> left_out = battery.left_out();
  std::string with = fmt::format("with {}", fmt::join(clauses, ", "));
  if (left_out.empty()) return with;
  return fmt::format("{}not modelled: {}", clauses.empty() ? "" : with + "; ",
                     fmt::join(left_out, ", "));
}

TextTable component_table(const RunResult& result) {
  const Power& power = result.power;
  TextTable table("lrrrl", {"component", "µW", "range", "share", "basis"});
  for (const auto& [name, watts, basis] : power.components) {
    if (watts.value == 0) {
      table.add({name, "off"});
      continue;
    }
    table.add({name, microwatts(watts.value), range_text(watts), percent(power.share(watts.value)),
               std::string(basis_name(basis))});
  }
  const double published = result.published ? result.published->power_watts.value_or(0) : 0;
  table.add_rule();
  table.add({"total", microwatts(power.total.value), range_text(power.total), "",
             published > 0 ? fmt::format("published: {:g}", 1e6 * published) : ""});
  return table;
}

TextTable function_energy_table(const RunResult& result) {
  const Power& power = result.power;
  TextTable table("llrrr",
                  {"core", "function", fmt::format("nJ a {}", result.unit_name()), "µW", "share"});
  const auto add = [&](const std::string& core, const std::string& name, double watts) {
    table.add({core, name, fmt::format("{:.1f}", 1e9 * watts * result.unit_seconds()),
               microwatts(watts), percent(power.share(watts))});
  };
  for (const CoreResult* core : {&result.cfx, &result.hear}) {
    for (const FunctionResult& row : core->functions) add(core->title(), row.name, row.watts);
  }
  if (power.idle > 0) add("", "idle: clocks of sleeping cores", power.idle);
  add("", "fixed: clock tree, leakage, audio", power.fixed);
  table.add_rule();
  add("", "total", power.total.value);
  return table;
}

TextTable power_facts(const RunResult& result) {
  const Power& power = result.power;
  TextTable table("ll");
  table.add({"total", fmt::format("{:#.3g} mW, of which {} is fitted; a range holds 90% of the "
                                  "draws of the coefficients",
                                  1e3 * power.total.value, percent(power.share(power.fitted), 0))});
  table.add(
      {"parts", fmt::format("functions {} µW, idle cores {}, fixed {}", microwatts(power.functions),
                            power.idle > 0 ? microwatts(power.idle) : "gated off",
                            microwatts(power.fixed))});
  table.add({"states", states_text(result)});
  table.add({"limit", limit_text(result.design.settings)});
  table.add({"battery", cells_text(power.battery)});
  table.add({"", loads_text(power.battery)});
  return table;
}

Json power_json(const RunResult& result) {
  const Power& power = result.power;
  const Settings& settings = result.design.settings;
  Json json = {{"total_mw", 1e3 * power.total.value},   {"low_mw", 1e3 * power.total.low},
               {"high_mw", 1e3 * power.total.high},     {"fitted_share", power.share(power.fitted)},
               {"functions_mw", 1e3 * power.functions}, {"idle_mw", 1e3 * power.idle},
               {"fixed_mw", 1e3 * power.fixed},         {"dynamic_mw", 1e3 * power.dynamic},
               {"static_mw", 1e3 * power.leakage},      {"analog_mw", 1e3 * power.analog},
               {"asleep_mw", 1e3 * power.asleep}};
  for (const auto& [name, watts, basis] : power.components) {
    json["components"].push_back({{"name", name},
                                  {"mw", 1e3 * watts.value},
                                  {"low_mw", 1e3 * watts.low},
                                  {"high_mw", 1e3 * watts.high},
                                  {"basis", basis_name(basis)}});
  }
  json["limit"] = {
      {"highest_clock_hz", highest_clock(settings, settings.number("supply"))},
      {"lowest_supply_v", lowest_supply(settings)},
      {"allowed_supply_v",
       {settings.number("limit.lowest_supply"), settings.number("limit.highest_supply")}}};
  return json;
}

Json battery_json(const Battery& battery) {
  Json json = cell_json(battery.chosen);
  json["load_mw"] = 1e3 * battery.watts;
  for (const auto& [name, watts] : battery.loads) {
    json["loads_mw"][name] = watts ? Json(1e3 * *watts) : Json();
  }
  json["not_modelled"] = battery.left_out();
  for (const CellLife& cell : battery.cells) json["cells"].push_back(cell_json(cell));
  return json;
}

}  // namespace earsim
