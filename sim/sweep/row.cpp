#include "sim/sweep/row.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "sim/report/json.hpp"

namespace earsim {

std::string_view status_name(PointStatus status) {
  constexpr std::array<std::string_view, kPointStatusCount> kNames{
      "ok", "missed", "fault", "excluded", "infeasible", "crashed"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::string row_line(const Row& row) {
  Json values = Json::array();
  for (const std::optional<double>& value : row.values) values.push_back(json_or_null(value));
  return json_line(Json::array({row.status, row.reason, row.found, values, row.power_draws,
                                row.classes, row.notes, row.simulated}));
}

Row row_from_line(std::string_view line) {
  const Json json = Json::parse(line);
  Row row{json[0], json[1], json[2], {}, json[4], json[5], json[6], json[7]};
  for (const Json& value : json[3]) {
    row.values.push_back(value.is_null() ? std::nullopt : std::optional<double>(value));
  }
  return row;
}

}  // namespace earsim
