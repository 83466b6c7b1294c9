// The part of SweepReport that is a still picture, for slides and documents.
#include <fmt/format.h>

#include <set>

#include "sim/html/plot.hpp"
#include "sim/sweep/report.hpp"

namespace earsim {
namespace {

constexpr std::size_t kMostLabelledPoints = 16;

bool differs_between_points(const std::vector<Row>& rows, std::size_t figure) {
  std::set<double> values;
  for (const Row& row : rows) {
    if (row.status == PointStatus::kOk && row.values[figure]) values.insert(*row.values[figure]);
  }
  return values.size() > 1;
}

}  // namespace

/// With two objectives that vary, it plots the one against the other. Else it plots the first
/// against a choice that is a number, a searched one for preference, or against the point's number.
SweepReport::PlotPlane SweepReport::plot_plane() const {
  const std::vector<Row>& rows = findings_.rows();
  const auto figure_axis = [&](std::size_t index) -> Coordinate {
    return {figures()[index].heading(), [&rows, index](std::size_t point) {
              return figures()[index].shown(rows[point].values[index]);
            }};
  };
  const Coordinate first = figure_axis(study_.objectives.front());
  for (const std::size_t other : std::span(study_.objectives).subspan(1)) {
    if (differs_between_points(rows, other)) return {first, figure_axis(other)};
  }
  const std::vector<std::string> names = choice_names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t column = (names.size() - study_.lowest.size() + i) % names.size();
    const Declaration* declaration = choice_declaration(column);
    if (declaration == nullptr || !is_number(*declaration)) continue;
    const bool in_hertz = declaration->unit == "Hz";
    const std::string unit = in_hertz ? "MHz" : declaration->unit;
    const auto value_at = [this, column, in_hertz](std::size_t point) {
      const std::optional<double> value = choice_number(column, choices(point)[column]);
      return value && in_hertz ? std::optional(*value / 1e6) : value;
    };
    return {{names[column] + (unit.empty() ? "" : " (" + unit + ')'), value_at}, first};
  }
  return {{"point", [](std::size_t point) { return std::optional<double>(point + 1); }}, first};
}

/// "HEAR, macs 2": a bare number says which setting it is of.
std::string SweepReport::plot_label(std::size_t point) const {
  std::vector<std::string> parts = choices(point);
  parts.resize(parts.size() - study_.lowest.size());
  for (std::size_t column = 0; column < parts.size(); ++column) {
    const Declaration* declaration = choice_declaration(column);
    if (declaration == nullptr || !is_count(*declaration)) continue;
    parts[column].insert(0, declaration->key.substr(declaration->key.find('.') + 1) + ' ');
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string SweepReport::plot() const {
  const auto [across, up] = plot_plane();
  const bool labelled = findings_.count(PointStatus::kOk) <= kMostLabelledPoints;
  PlotSeries passing{"passes", {}, PlotSeries::Style::kPoints};
  PlotSeries front{"on the front", {}, PlotSeries::Style::kPoints};
  for (std::size_t point = 0; point < findings_.rows().size(); ++point) {
    const std::optional<double> x = across.value_at(point);
    const std::optional<double> y = up.value_at(point);
    if (findings_.rows()[point].status != PointStatus::kOk || !x || !y) continue;
    (findings_.on_front(point) ? front : passing)
        .points.push_back({*x, *y, labelled ? plot_label(point) : ""});
  }
  if (passing.points.empty()) passing.name.clear();
  return svg_file_text(plot_svg({title(), {across.title}, {up.title}, {passing, front}}));
}

}  // namespace earsim
