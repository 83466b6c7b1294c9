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
  constexpr double kHeadingScale = 1.15;  // of its letters, against a label's
  const std::string title = text_within(chart.title, (canvas.width() - left) / kHeadingScale);
  if (!title.empty()) canvas.text(left, 14, title, "start", "heading");
  const double top = chart.title.empty() ? 2 : 28;
  std::vector<std::string> names;
  names.reserve(chart.series.size());
  for (const auto& series : chart.series) names.push_back(series.name);
  return top + canvas.legend(left, top, names) + 8;
}

Scale scale_over(const Plot& plot, const PlotAxis& axis, double PlotPoint::* coordinate,
                 double from, double to) {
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

/// Puts each label at the first corner of its point where it covers no other label.
class PointLabels {
 public:
  PointLabels(const Scale& x, Canvas& canvas) : x_(x), canvas_(canvas) {}

  /// One that finds no room is left to the point's tip.
  void add(double x, double y, const std::string& label) {
    const double width = text_width(label);
    for (const double middle : {y - 9, y + 9}) {
      for (const bool on_right : {true, false}) {
        const double left = on_right ? x + 7 : x - 7 - width;
        if (!claim({left, left + width, middle})) continue;
        return canvas_.text(on_right ? x + 7 : x - 7, middle, label, on_right ? "start" : "end",
                            "tick");
      }
    }
  }

 private:
  struct Extent {
    double left;
    double right;
    double middle;
  };

  bool claim(const Extent& wanted) {
    constexpr double kLineHeight = 12;
    const auto collides = [&](const Extent& other) {
      return wanted.left < other.right && other.left < wanted.right &&
             std::abs(wanted.middle - other.middle) < kLineHeight;
    };
    const bool is_inside = wanted.left > x_.from && wanted.right < x_.to + kPlotRight;
    if (!is_inside || std::ranges::any_of(taken_, collides)) return false;
    taken_.push_back(wanted);
    return true;
  }

  const Scale& x_;
  Canvas& canvas_;
  std::vector<Extent> taken_;
};

void draw_points(const PlotSeries& series, std::size_t colour, const Scale& x, const Scale& y,
                 Canvas& canvas) {
  for (const auto& [across, up, label] : series.points) {
    canvas.add(element(
        "circle",
        {{"cx", x(across)}, {"cy", y(up)}, {"r", 4.0}, {"class", "solid " + colour_class(colour)}},
        tag("title", fmt::format("{} {:.6g}, {:.6g}", label, across, up))));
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
  // The last series is drawn on top, and has the first choice of room.
  PointLabels labels(x, canvas);
  for (auto series = plot.series.rbegin(); series != plot.series.rend(); ++series) {
    for (const auto& [across, up, label] : series->points) {
      if (!label.empty()) labels.add(x(across), y(up), label);
    }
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
