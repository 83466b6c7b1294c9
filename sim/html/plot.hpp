// Line, scatter and bar charts as SVG, for a page or, through svg_file_text(), for a file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/html/canvas.hpp"

namespace earsim {

struct PlotPoint {
  double x = 0;
  double y = 0;
  std::string label;  ///< drawn beside it, if there is room
};

struct PlotSeries {
  enum class Style : std::uint8_t { kLine, kPoints, kLineAndPoints };
  std::string name;  ///< in the legend, unless empty
  std::vector<PlotPoint> points;
  Style style = Style::kLineAndPoints;
};

struct PlotAxis {
  std::string title;  ///< with its unit
  /// Without these, the axis spans the points and a margin.
  std::optional<double> low;
  std::optional<double> high;
  bool counts = false;  ///< its ticks are whole numbers
};

struct Plot {
  std::string title;
  PlotAxis x;
  PlotAxis y;
  std::vector<PlotSeries> series;
  double width = 720;
  double height = 380;
};

/// The margins of a plot's area, in pixels, for charts that line up with one.
inline constexpr double kPlotLeft = 70;
inline constexpr double kPlotRight = 24;
inline constexpr double kPlotBottom = 44;

Markup plot_svg(const Plot& plot);

struct BarSeries {
  std::string name;
  std::vector<double> values;  ///< one for each category, none negative
};

/// Horizontal bars, a row for each category.
struct BarChart {
  std::string title;
  std::string axis;  ///< its title, with the unit
  std::vector<std::string> categories;
  std::vector<BarSeries> series;
  bool stacked = false;  ///< else each series has a bar of its own in every row
  int decimals = 1;      ///< of the figure at the end of a bar
  double width = 720;
};

Markup bar_chart_svg(const BarChart& chart);

}  // namespace earsim
