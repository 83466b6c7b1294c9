#include "sim/html/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace earsim {
namespace {

/// Draws the title and the legend, and returns the first free row of pixels below them.
template <typename Chart>
double draw_heading(const Chart& chart, double left, Canvas& canvas) {
  if (!chart.title.empty()) canvas.text(left, 14, chart.title, "start", "heading");
  const double top = chart.title.empty() ? 2 : 28;
  std::vector<std::string> names;
  names.reserve(chart.series.size());
  for (const auto& series : chart.series) names.push_back(series.name);
  return top + canvas.legend(left, top, names) + 8;
}

Scale scale_over(const Plot& plot, const PlotAxis& axis, double PlotPoint::*coordinate, double from,
                 double to) {
  double low = axis.low.value_or(std::numeric_limits<double>::infinity());
  double high = axis.high.value_or(-std::numeric_limits<double>::infinity());
  for (const PlotSeries& series : plot.series) {
    for (const PlotPoint& point : series.points) {
      low = std::min(low, point.*coordinate);
      high = std::max(high, point.*coordinate);
    }
  }
  if (low > high) return {0, 1, from, to};
  const double margin = 0.07 * (high > low ? high - low : std::max(std::abs(low), 1.0));
  return {axis.low.value_or(low - margin), axis.high.value_or(high + margin), from, to};
}

void draw_points(const PlotSeries& series, std::size_t colour, const Scale& x, const Scale& y,
                 Canvas& canvas) {
  for (const auto& [across, up, label] : series.points) {
    canvas.add(element(
        "circle",
        {{"cx", x(across)}, {"cy", y(up)}, {"r", 4.0}, {"class", "solid " + colour_class(colour)}},
        tag("title", fmt::format("{} {:.6g}, {:.6g}", label, across, up))));
    if (label.empty()) continue;
    const bool fits_right = x(across) + 7 + text_width(label) < x.to + kPlotRight;
    canvas.text(x(across) + (fits_right ? 7 : -7), y(up) - 9, label, fits_right ? "start" : "end",
                "tick");
  }
}

void draw_line(const PlotSeries& series, std::size_t colour, const Scale& x, const Scale& y,
               Canvas& canvas) {
  std::string corners;
  for (const PlotPoint& point : series.points) {
    corners += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
  }
  canvas.add(element("polyline", {{"points", corners}, {"class", "line " + colour_class(colour)}}));
}

double longest_bar(const BarChart& chart) {
  double longest = 0;
  for (std::size_t row = 0; row < chart.categories.size(); ++row) {
    double end = 0;
    for (const BarSeries& series : chart.series) {
      end = (chart.stacked ? end : 0) + series.values.at(row);
      longest = std::max(longest, end);
    }
  }
  return longest > 0 ? longest : 1;
}

constexpr double kBarHeight = 15;

void draw_bars(const BarChart& chart, std::size_t row, const Scale& x, double top, Canvas& canvas) {
  double end = 0;
  for (std::size_t index = 0; index < chart.series.size(); ++index) {
    const BarSeries& series = chart.series[index];
    const double start = chart.stacked ? end : 0;
    end = start + series.values[row];
    canvas.box(x(start), top, x(end) - x(start), kBarHeight - 1, index,
               fmt::format("{} {:.{}f}", series.name, series.values[row], chart.decimals));
    if (chart.stacked && index + 1 < chart.series.size()) continue;
    canvas.text(x(end) + 5, top + kBarHeight / 2, fmt::format("{:.{}f}", end, chart.decimals),
                "start", "tick");
    top += kBarHeight;
  }
}

}  // namespace

Markup plot_svg(const Plot& plot) {
  Canvas canvas(plot.width, plot.height);
  const double top = draw_heading(plot, kPlotLeft, canvas);
  Scale x = scale_over(plot, plot.x, &PlotPoint::x, kPlotLeft, plot.width - kPlotRight);
  x.finest_step = plot.x.counts ? 1 : 0;
  const Scale y = scale_over(plot, plot.y, &PlotPoint::y, plot.height - kPlotBottom, top);
  canvas.x_axis(x, y, plot.x.title);
  canvas.y_axis(x, y, plot.y.title);
  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    const PlotSeries& series = plot.series[index];
    if (series.style != PlotSeries::Style::kPoints) draw_line(series, index, x, y, canvas);
    if (series.style != PlotSeries::Style::kLine) draw_points(series, index, x, y, canvas);
  }
  return canvas.svg(plot.y.title + " against " + plot.x.title);
}

Markup bar_chart_svg(const BarChart& chart) {
  double left = 0;
  for (const std::string& name : chart.categories) left = std::max(left, text_width(name));
  left = std::min(left + 24, chart.width / 2);

  Canvas canvas(chart.width, kPlotBottom);
  const double top = draw_heading(chart, left, canvas);
  const double bars = chart.stacked ? 1 : static_cast<double>(chart.series.size());
  const double row_height = bars * kBarHeight + 8;
  const double bottom = top + row_height * static_cast<double>(chart.categories.size());
  canvas.grow(bottom);
  const Scale x{0, longest_bar(chart), left, chart.width - 60};
  canvas.x_axis(x, {0, 1, bottom, top}, chart.axis);
  for (std::size_t row = 0; row < chart.categories.size(); ++row) {
    const double row_top = top + row_height * static_cast<double>(row);
    canvas.text(left - 8, row_top + row_height / 2, chart.categories[row], "end");
    draw_bars(chart, row, x, row_top + 4, canvas);
  }
  return canvas.svg(chart.axis);
}

}  // namespace earsim
