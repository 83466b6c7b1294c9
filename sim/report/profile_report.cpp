#include "sim/report/profile_report.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "isa/assembler/disassembler.hpp"
#include "sim/host/csv.hpp"
#include "sim/host/input_file.hpp"
#include "sim/profile/memory_map.hpp"
#include "sim/report/power_report.hpp"
#include "sim/report/run_report.hpp"

namespace earsim {
namespace {

constexpr std::size_t kDearestLines = 12;

/// A mean count: with a fraction only where that says something.
std::string mean_text(double count) {
  return count >= 100 ? grouped(count) : fmt::format("{:.3g}", count);
}

template <typename Visit>
void each_function(const RunResult& result, const Visit& visit) {
  for (const CoreResult* core : {&result.cfx, &result.hear}) {
    for (const FunctionResult& function : core->functions) visit(*core, function);
  }
}

/// A row for each record, and a column for each of its values: "stalls_wait" for stalls.wait.
std::string csv_of_records(const Json& records) {
  std::string text;
  for (const Json& record : records) {
    std::vector<std::string> names;
    std::vector<std::string> cells;
    const Json flat = record.flatten();
    for (const auto& [pointer, value] : flat.items()) {
      std::ranges::replace(names.emplace_back(pointer.substr(1)), '/', '_');
      cells.push_back(value.is_string() ? value.get<std::string>()
                      : value.is_null() ? ""
                                        : json_line(value));
    }
    if (text.empty()) text = csv_row(names);
    text += csv_row(cells);
  }
  return text;
}

/// Records as CSV, or under `key` as JSON; nothing if `path` asks for text.
std::optional<std::string> records_file(const char* key, const Json& records,
                                        const std::string& path) {
  const std::string extension = lower_case_extension(path);
  if (extension == ".csv") return csv_of_records(records);
  if (extension == ".json") return json_text({{"schema", kJsonSchema}, {key, records}});
  return std::nullopt;
}

Json line_records(const Profile& profile) {
  Json records = Json::array();
  for (const auto& [place, function, sum] : profile.lines) {
    records.push_back({{"file", place.source},
                       {"line", place.line},
                       {"function", function},
                       {"executions", sum.executions},
                       {"cycles", sum.cycles}});
  }
  return records;
}

Json memory_records(const Image& image) {
  Json records = Json::array();
  for (const auto& [memory, address, words, name] : memory_map(image)) {
    records.push_back({{"memory", memory}, {"address", address}, {"words", words}, {"name", name}});
  }
  return records;
}

Json profile_json(const RunResult& result, const Profile& profile) {
  Json json = run_json(result);
  auto record = json["functions"].begin();
  each_function(result, [&](const CoreResult& core, const FunctionResult& function) {
    const auto& [calls, inclusive] = profile.of(core, function);
    (*record)["calls"] = calls;
    (*record)["inclusive_per_frame"] = per_frame_json(inclusive, result);
    (*record++)["inclusive_per_second"] = inclusive.per_second;
  });
  json["lines"] = line_records(profile);
  json["memory_map"] = memory_records(result.image);
  return json;
}

std::string profile_text(const RunResult& result, const Profile& profile) {
  return fmt::format(
      "{}\n{}\nCalls and cycles a {}\n{}\n{}\n{}\nEnergy\n{}\nThe dearest lines\n{}\nMemory\n{}",
      run_title(result.design), budget_table(result).text(), result.unit_name(),
      calls_table(result, profile).text(), stalls_title(result), stalls_table(result).text(),
      function_energy_table(result).text(), dearest_lines_table(result, profile).text(),
      memory_map_table(result.image).text());
}

}  // namespace

TextTable calls_table(const RunResult& result, const Profile& profile) {
  const auto framed = [&](const std::string& text) { return result.frame_cycles > 0 ? text : ""; };
  TextTable table("llrrrrrrr", {"core", "function", "calls", "self", framed("min"), framed("max"),
                                "inclusive", framed("min"), framed("max")});
  each_function(result, [&](const CoreResult& core, const FunctionResult& function) {
    const CallProfile& calls = profile.of(core, function);
    std::vector<std::string> cells{core.title(), function.name, mean_text(calls.calls)};
    for (const CycleFigures& cycles : {function.cycles, calls.inclusive}) {
      cells.insert(cells.end(),
                   {mean_text(result.frame_cycles > 0 ? cycles.mean : cycles.per_second),
                    framed(grouped(cycles.min)), framed(grouped(cycles.max))});
    }
    table.add(cells);
  });
  return table;
}

TextTable dearest_lines_table(const RunResult& result, const Profile& profile) {
  TextTable table(
      "llrr", {"line", "function", "executions", fmt::format("cycles a {}", result.unit_name())});
  for (const auto& [place, function, sum] :
       std::span(profile.lines).first(std::min(profile.lines.size(), kDearestLines))) {
    const Place short_place{std::filesystem::path(place.source).filename(), place.line};
    table.add({short_place.text(), function, mean_text(sum.executions), mean_text(sum.cycles)});
  }
  return table;
}

std::string stalls_title(const RunResult& result) {
  return fmt::format(
      "Stalls a {}, by cause{}", result.unit_name(),
      result.outcome.steady.frames > 0 ? ", and all cycles of the busiest frame" : "");
}

TextTable stalls_table(const RunResult& result) {
  const bool has_frames = result.outcome.steady.frames > 0;
  std::vector<std::string> header{"core", "function"};
  header.insert(header.end(), kStallCauses.begin(), kStallCauses.end());
  if (has_frames) header.push_back(fmt::format("frame {}", result.outcome.busiest_frame));
  TextTable table("ll" + std::string(header.size() - 2, 'r'), header);
  const auto add = [&](const CoreResult& core, const std::string& name, const auto& row) {
    std::vector<std::string> cells{core.title(), name};
    for (const double cycles : row.stalls) cells.push_back(mean_text(cycles));
    cells.push_back(grouped(row.cycles.in_busiest));
    table.add(cells);
  };
  for (const CoreResult* core : {&result.cfx, &result.hear}) {
    for (const FunctionResult& function : core->functions) add(*core, function.name, function);
    if (!core->functions.empty()) add(*core, "total", *core);
  }
  return table;
}

TextTable memory_map_table(const Image& image) {
  TextTable table("llrl", {"memory", "address", "words", "name"});
  for (const auto& [memory, address, words, name] : memory_map(image)) {
    table.add({std::string(memory), fmt::format("{:04X}", address), grouped(words), name});
  }
  return table;
}

std::string profile_file(const RunResult& result, const Profile& profile, const std::string& path) {
  const std::string extension = lower_case_extension(path);
  if (extension == ".csv") return csv_of_records(profile_json(result, profile)["functions"]);
  if (extension == ".json") return json_text(profile_json(result, profile));
  return profile_text(result, profile);
}

std::string listing_file(const RunResult& result, const Profile& profile, const std::string& path) {
  if (auto text = records_file("lines", line_records(profile), path)) return *text;
  const auto margin = [](const std::string& times, const std::string& cycles) {
    return fmt::format("{:>10} {:>10}  ", times, cycles);
  };
  const auto margin_at = [&](Space space, Address address) {
    const auto site = profile.sites.find({space, address});
    if (site == profile.sites.end()) return margin("", "");
    return margin(mean_text(site->second.executions), mean_text(site->second.cycles));
  };
  return fmt::format(
      "{}; means for a {} of the steady state\n\n{}", run_title(result.design), result.unit_name(),
      listing(result.image, read_source_file, {margin("executions", "cycles"), margin_at}));
}

std::string memory_map_file(const Image& image, const std::string& path) {
  return records_file("memory_map", memory_records(image), path)
      .value_or(memory_map_table(image).text());
}

}  // namespace earsim
