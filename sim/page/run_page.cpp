#include "sim/page/run_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/host/hash.hpp"
#include "sim/host/input_file.hpp"
#include "sim/html/plot.hpp"
#include "sim/page/spectrogram.hpp"
#include "sim/page/time_charts.hpp"
#include "sim/report/power_report.hpp"
#include "sim/report/profile_report.hpp"
#include "sim/report/run_report.hpp"

namespace earsim {
namespace {

Markup with_class(const char* name, const char* style, const Markup& content) {
  return element(name, {{"class", style}}, content);
}

Markup section(const char* id, const std::string& heading, const Markup& content) {
  return element("section", {{"id", id}}, tag("h2", heading) + content) + "\n";
}

Markup folded(const std::string& heading, const Markup& content) {
  return tag("details", tag("summary", heading) + content);
}

Markup tile(const std::string& name, const std::string& figure, const std::string& detail,
            const char* tone = "") {
  return with_class("div", "tile",
                    tag("span", name) + with_class("b", tone, figure) + tag("small", detail));
}

Markup verdict_tile(const RunResult& result) {
  const Outcome& outcome = result.outcome;
  const std::string detail = deadline_text(result);
  if (outcome.faulted) return tile("Deadline", "Faulted", detail, "bad");
  if (outcome.failed()) return tile("Deadline", "Does not fit", detail, "bad");
  if (!outcome.deadlines.has_slack) return tile("Deadline", "Not checked", detail, "warn");
  return tile("Deadline", "Fits", detail, "good");
}

Markup answer(const RunResult& result) {
  const Power& power = result.power;
  const CellLife& cell = power.battery.chosen;
  const Markup tiles =
      verdict_tile(result) +
      tile("Load", "CFX " + percent(result.cfx.load()),
           fmt::format("HEAR {}; both at once {}", percent(result.hear.load()),
                       percent(result.overlap))) +
      tile("Power", fmt::format("{:#.3g} mW", 1e3 * power.total.value),
           fmt::format("{:#.3g} to {:#.3g} mW; {} of it is fitted", 1e3 * power.total.low,
                       1e3 * power.total.high, percent(power.share(power.fitted), 0))) +
      tile("Battery, " + cell_name(cell), life_text(cell), loads_text(power.battery));

  Markup top = tag("h1", run_title(result.design)) +
               with_class("p", "faint", result.design.firmware.description()) +
               with_class("div", "tiles", tiles);
  const Outcome& outcome = result.outcome;
  if (outcome.failed()) top += with_class("p", "bad", "Failed: " + outcome.failure);
  for (const std::string& text : outcome.warnings)
    top += with_class("p", "warn", "Warning: " + text);
  for (const std::string& text : outcome.audio.notes()) top += tag("p", "Note: " + text);
  return element("header", {{"id", "answer"}}, top);
}

Markup cycles_section(const RunResult& result, const CloseUp& close_up) {
  return tag("p",
             cycles_title(result) +
                 ". CFX cycles are counted from instructions that ran. HEAR's come from "
                 "formulas; where those were fitted, agreement is calibration, not validation.") +
         cycles_table(result).html() + budget_table(result).html() +
         folded(stalls_title(result), stalls_table(result).html()) +
         folded("Calls, inclusive cycles and the dearest lines", close_up.calls);
}

Markup power_chart(const Power& power) {
  BarChart chart{.axis = "µW", .stacked = true, .width = kChartWidth};
  const std::array bases{Basis::kAssumed, Basis::kFitted, Basis::kPublished};
  std::vector<PowerComponent> components = power.components;
  std::erase_if(components, [](const PowerComponent& part) { return part.watts.value == 0; });
  std::ranges::stable_sort(components, std::greater(),
                           [](const PowerComponent& part) { return part.watts.value; });
  for (const PowerComponent& part : components) chart.categories.push_back(part.name);
  for (const Basis basis : bases) {
    const bool occurs = std::ranges::contains(components, basis, &PowerComponent::basis);
    BarSeries& series = chart.series.emplace_back();
    if (occurs) series.name = basis_name(basis);
    for (const PowerComponent& part : components) {
      series.values.push_back(part.basis == basis ? 1e6 * part.watts.value : 0);
    }
  }
  return bar_chart_svg(chart);
}

Markup power_section(const RunResult& result) {
  return power_facts(result).html() + power_chart(result.power) +
         with_class("div", "beside",
                    component_table(result).html() + function_energy_table(result).html());
}

Markup files_table(bool built_in) {
  HtmlTable table("ll", {"file", "XXH3-128"});
  // A copy, since hashing a file notes it as read.
  for (const std::string& path : std::vector(files_read())) {
    if (is_built_in(path) == built_in) table.add({path, tag("code", file_hash(path))});
  }
  return table.markup();
}

Markup provenance_section(const RunResult& result) {
  TextTable settings("llll", {"setting", "value", "basis", "origin"});
  std::vector<std::string> given;
  for (const Setting& setting : result.design.settings.all()) {
    const std::string& key = setting.declaration.key;
    settings.add(
        {key, setting.text(), std::string(basis_name(setting.basis)), setting.origin.text()});
    if (setting.layer == Layer::kUser) given.push_back(key + " = " + setting.text());
  }
  TextTable facts = inputs_table(result);
  facts.add({"--set", given.empty() ? "none" : fmt::format("{}", fmt::join(given, "; "))});
  facts.add({"simulator", "earsim " EARSIM_VERSION});
  const bool reads_files = !std::ranges::all_of(files_read(), is_built_in);
  return facts.html() + (reads_files ? files_table(false) : "") +
         folded("Built-in files", files_table(true)) +
         folded("Resolved settings", settings.html()) +
         folded("Memory map", memory_map_table(result.image).html());
}

}  // namespace

std::string run_page(const RunResult& result, const History& history, const CloseUp& close_up) {
  const bool decides = !result.segments.empty();
  const std::string legend = fmt::format(
      "{}The spectrogram is of the first input, over the {:g} dB below its loudest point.",
      decides ? "A decision is drawn from the time at which the chip made it. " : "",
      kSpectrogramDecibels);
  const Markup body =
      answer(result) + section("pipeline", "The pipeline of a frame", close_up.pipeline) +
      section("cycles", "Cycles", cycles_section(result, close_up)) +
      section("power", "Power", power_section(result)) +
      section("time", "Load and power over time", load_and_power_charts(result, history)) +
      section("decisions", decides ? "Decisions" : "Input",
              tag("p", legend) + decisions_chart(result, history)) +
      section("provenance", "Provenance", provenance_section(result));
  return page_text({.title = "earsim: " + run_title(result.design),
                    .body = body,
                    .style = built_in_text("page/run_page.css"),
                    .script = built_in_text("page/run_page.js")});
}

}  // namespace earsim
