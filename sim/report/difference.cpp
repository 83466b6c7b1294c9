#include "sim/report/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "isa/text/suggest.hpp"
#include "sim/config/quantity.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

/// Sums of the same figures in another order differ by about this share.
constexpr double kRoundingShare = 1e-9;

/// The item of `items` for which `matches` holds; if there is none, `fresh` is added.
template <typename Item, typename Matches>
Item& found_or_added(std::vector<Item>& items, const Item& fresh, Matches matches) {
  const auto found = std::ranges::find_if(items, matches);
  return found != items.end() ? *found : items.emplace_back(fresh);
}

Change& change_named(Named<Change>& changes, const std::string& name) {
  return found_or_added(changes, {name, {}}, [&](const auto& item) { return item.first == name; })
      .second;
}

void add_run(const SavedRun& run, std::optional<double> Change::* side,
             std::string ChangedSetting::* text, Difference& difference) {
  for (const auto& setting : run.settings) {
    const auto matches = [&](const ChangedSetting& other) { return other.key == setting.first; };
    found_or_added(difference.settings, {setting.first}, matches).*text = setting.second;
  }
  double cfx = 0;
  double hear = 0;
  for (const SavedFunction& function : run.functions) {
    FunctionChange& change = found_or_added(
        difference.functions, {function.core, function.name}, [&](const FunctionChange& other) {
          return other.core == function.core && other.name == function.name;
        });
    const double cycles = difference.frame_seconds ? function.cycles_per_frame.value_or(0)
                                                   : function.cycles_per_second;
    change.cycles.*side = cycles;
    change.watts.*side = function.watts;
    (function.core == "cfx" ? cfx : hear) += cycles;
  }
  for (const auto& [name, watts] : run.component_watts) {
    change_named(difference.component_watts, name).*side = watts;
  }
  const Named<std::optional<double>> totals{
      {"power", run.watts}, {"cycles", cfx + hear},       {"cfx", cfx},
      {"hear", hear},       {"memory", run.memory_words}, {"latency", run.latency_seconds}};
  for (const auto& [name, value] : totals) change_named(difference.totals, name).*side = value;
}

std::string unit_of_figure(const std::string& name) {
  if (name == "power") return "W";
  if (name == "latency") return "s";
  return name == "memory" ? "words" : "cycles";
}

bool is_unchanged(const Change& change) {
  return std::abs(change.growth()) <= kRoundingShare * change.before.value_or(0);
}

std::string growth_text(const Change& change) {
  if (is_unchanged(change)) return "";
  if (!change.after) return "gone";
  const double before = change.before.value_or(0);
  return before == 0 ? "new" : signed_percent(change.growth() / before, 2);
}

/// Before, after and the growth. `scale` takes the values to the column's unit.
std::vector<std::string> change_cells(std::vector<std::string> cells, const Change& change,
                                      double scale, int decimals) {
  for (const std::optional<double>& value : {change.before, change.after}) {
    cells.push_back(value ? fmt::format("{:.{}f}", *value * scale, decimals) : "-");
  }
  cells.push_back(growth_text(change));
  return cells;
}

std::string settings_changes_text(const Difference& difference) {
  if (difference.settings.empty()) return "  none changed\n";
  TextTable table("lll", {"setting", "A", "B"});
  for (const auto& [key, before, after] : difference.settings) {
    table.add({key, before.empty() ? "-" : before, after.empty() ? "-" : after});
  }
  return table.text();
}

std::string totals_text(const Difference& difference) {
  TextTable table("lrrr", {"", "A", "B", "change"});
  for (const auto& [name, change] : difference.totals) {
    const std::string unit = unit_of_figure(name);
    const auto text = [&](const std::optional<double>& value) {
      if (!value) return std::string("-");
      return unit.size() == 1 ? format_quantity(*value, unit, 4) : grouped(*value) + " " + unit;
    };
    table.add({name, text(change.before), text(change.after), growth_text(change)});
  }
  TextTable failures("ll");
  if (!difference.before_failure.empty()) failures.add({"A FAILED:", difference.before_failure});
  if (!difference.after_failure.empty()) failures.add({"B FAILED:", difference.after_failure});
  return table.text() + failures.text();
}

Json change_json(const Change& change, double scale = 1) {
  const auto scaled = [&](const std::optional<double>& value) {
    return value ? Json(*value * scale) : Json();
  };
  return {{"a", scaled(change.before)}, {"b", scaled(change.after)}};
}

/// A total; or else the cycles of the functions of that name, on either core.
Change figure_named(const Difference& difference, const Assignment& limit) {
  std::vector<std::string> names;
  for (const auto& [name, change] : difference.totals) {
    if (name == limit.key) return change;
    names.push_back(name);
  }
  const std::string totals = fmt::format("{}", fmt::join(names, ", "));
  Change sum;
  for (const auto& [core, name, cycles, watts] : difference.functions) {
    names.push_back(name);
    if (name != limit.key) continue;
    sum = {sum.before.value_or(0) + cycles.before.value_or(0),
           sum.after.value_or(0) + cycles.after.value_or(0)};
  }
  if (sum.after) return sum;
  throw InputError(limit.place, fmt::format("'{}' is no function of either run, and none of {}{}",
                                            limit.key, totals, did_you_mean(limit.key, names)));
}

}  // namespace

Difference compare_runs(const SavedRun& before, const SavedRun& after) {
  Difference difference{.before_path = before.path,
                        .after_path = after.path,
                        .before_failure = before.failure,
                        .after_failure = after.failure};
  if (before.frame_seconds == after.frame_seconds) difference.frame_seconds = before.frame_seconds;
  add_run(before, &Change::before, &ChangedSetting::before, difference);
  add_run(after, &Change::after, &ChangedSetting::after, difference);
  std::erase_if(difference.settings,
                [](const ChangedSetting& setting) { return setting.before == setting.after; });
  std::ranges::stable_sort(difference.functions, {}, &FunctionChange::core);
  return difference;
}

std::string breach_of(const Difference& difference, const Assignment& limit) {
  const Change change = figure_named(difference, limit);
  const std::string unit = unit_of_figure(limit.key);
  const bool is_share = limit.value.ends_with('%');
  const std::optional<double> allowed = parse_quantity(limit.value, is_share ? "%" : unit);
  // A bare 2 could mean either, and as watts it would let anything pass.
  if (!allowed || (*allowed != 0 && parse_quantity(limit.value, ""))) {
    throw InputError(limit.place, fmt::format("'{}' is no limit; give a share such as 2%, or an "
                                              "amount with its unit, {}",
                                              limit.value, unit));
  }
  if (!change.before || !change.after) {
    throw InputError(limit.place, fmt::format("not both runs have a figure for '{}'", limit.key));
  }
  const double most = is_share ? *change.before * *allowed / 100 : *allowed;
  if (change.growth() <= most + kRoundingShare * *change.before) return "";
  return fmt::format("{} went from {} to {} ({}), and the limit is {}", limit.key,
                     format_quantity(*change.before, unit, 6),
                     format_quantity(*change.after, unit, 6),
                     is_unchanged(change) ? "no change" : growth_text(change), limit.value);
}

std::string difference_text(const Difference& difference) {
  TextTable files("ll");
  files.add({"A", difference.before_path});
  files.add({"B", difference.after_path});
  TextTable functions("llrrrrrr",
                      {"core", "function", "cycles A", "B", "change", "nJ A", "B", "change"});
  for (const auto& [core, name, cycles, watts] : difference.functions) {
    functions.add(change_cells(change_cells({core == "cfx" ? "CFX" : "HEAR", name}, cycles, 1, 1),
                               watts, 1e9 * difference.frame_seconds.value_or(1), 1));
  }
  TextTable components("lrrr", {"component", "µW A", "B", "change"});
  for (const auto& [name, watts] : difference.component_watts) {
    if (!is_unchanged(watts)) components.add(change_cells({name}, watts, 1e6, 2));
  }
  const bool same_power = std::ranges::all_of(
      difference.component_watts, [](const auto& part) { return is_unchanged(part.second); });
  return fmt::format("Runs\n{}\nSettings\n{}\nCycles and energy a {}\n{}\nPower\n{}\nTotals\n{}",
                     files.text(), settings_changes_text(difference),
                     difference.frame_seconds ? "frame" : "second", functions.text(),
                     same_power ? "  no component changed\n" : components.text(),
                     totals_text(difference));
}

Json difference_json(const Difference& difference) {
  Json json = {{"schema", kJsonSchema},
               {"cycles_per", difference.frame_seconds ? "frame" : "second"},
               {"settings", Json::object()},
               {"functions", Json::array()}};
  for (const auto& [key, before, after] : difference.settings) {
    json["settings"][key] = {{"a", before.empty() ? Json() : Json(before)},
                             {"b", after.empty() ? Json() : Json(after)}};
  }
  for (const auto& [core, name, cycles, watts] : difference.functions) {
    json["functions"].push_back({{"name", name},
                                 {"core", core},
                                 {"cycles", change_json(cycles)},
                                 {"mw", change_json(watts, 1e3)}});
  }
  for (const auto& [name, watts] : difference.component_watts) {
    json["components"].push_back({{"name", name}, {"mw", change_json(watts, 1e3)}});
  }
  for (const auto& [name, change] : difference.totals) {
    json["totals"][name] = change_json(change);
    json["totals"][name]["unit"] = unit_of_figure(name);
  }
  return json;
}

}  // namespace earsim
