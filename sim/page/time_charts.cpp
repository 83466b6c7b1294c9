#include "sim/page/time_charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/html/plot.hpp"
#include "sim/page/spectrogram.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

constexpr double kTimeChartHeight = 210;
constexpr double kBandHeight = 18;
constexpr const char* kTimeTitle = "time (s)";

/// A level for each stretch between two totals.
template <typename Level>
PlotSeries steps_of(const char* name, const std::vector<RunningTotals>& totals, Level level) {
  PlotSeries series{.name = name, .style = PlotSeries::Style::kLine};
  for (std::size_t index = 1; index < totals.size(); ++index) {
    const RunningTotals& before = totals[index - 1];
    const RunningTotals& after = totals[index];
    const auto cycles = static_cast<double>(std::max<Cycles>(after.cycles - before.cycles, 1));
    const double value = level(before, after) / cycles;
    series.points.push_back({before.audio_seconds, value});
    series.points.push_back({after.audio_seconds, value});
  }
  return series;
}

Markup time_plot(const RunResult& result, const char* title, std::vector<PlotSeries> series) {
  double highest = 0;
  for (const PlotSeries& line : series) {
    for (const PlotPoint& point : line.points) highest = std::max(highest, point.y);
  }
  return plot_svg({.x = {kTimeTitle, 0, result.outcome.audio.seconds()},
                   .y = {title, 0, highest > 0 ? 1.2 * highest : 1},
                   .series = std::move(series),
                   .width = kChartWidth,
                   .height = kTimeChartHeight});
}

/// For each pixel across, the index in `labels` of the one that holds most of it, or -1.
std::vector<int> labels_by_pixel(const std::vector<LabelledSpan>& spans,
                                 const std::vector<std::string>& labels, const Scale& x) {
  const auto pixels = static_cast<int>(x.to - x.from);
  std::vector<std::map<int, double>> cover(pixels);
  for (const LabelledSpan& span : spans) {
    const auto label = static_cast<int>(std::ranges::find(labels, span.label) - labels.begin());
    const double left = x(span.start) - x.from;
    const double right = x(span.end) - x.from;
    for (auto pixel = static_cast<int>(left); pixel < pixels && pixel < right; ++pixel) {
      cover[pixel][label] += std::min<double>(right, pixel + 1) - std::max<double>(left, pixel);
    }
  }
  std::vector<int> chosen(pixels);
  std::ranges::transform(cover, chosen.begin(), [](const std::map<int, double>& shares) {
    if (shares.empty()) return -1;
    return std::ranges::max_element(shares, {}, &std::pair<const int, double>::second)->first;
  });
  return chosen;
}

void draw_band(const std::vector<LabelledSpan>& spans, const std::vector<std::string>& labels,
               const Scale& x, double top, Canvas& canvas) {
  const std::vector<int> chosen = labels_by_pixel(spans, labels, x);
  for (auto run = chosen.begin(); run != chosen.end();) {
    const int label = *run;
    const auto end = std::find_if(run, chosen.end(), [&](int other) { return other != label; });
    const double left = x.from + static_cast<double>(run - chosen.begin());
    const auto width = static_cast<double>(end - run);
    run = end;
    if (label < 0) continue;
    canvas.box(left, top, width, kBandHeight, label, labels[label]);
    if (text_width(labels[label]) > width) continue;
    canvas.text(left + width / 2, top + kBandHeight / 2, labels[label], "middle", "inside");
  }
}

/// The legend and a band for the decisions and for each flag. Returns their height.
double draw_decisions(const RunResult& result, const Scale& x, Canvas& canvas) {
  std::vector<std::string> labels = result.design.labels;
  std::vector<const std::vector<LabelledSpan>*> bands;
  if (!result.segments.empty()) bands.push_back(&result.segments);
  for (const auto& [name, spans] : result.flags) {
    if (!spans.empty()) bands.push_back(&spans);
  }
  std::map<std::string, double> seconds;
  for (const auto* band : bands) {
    for (const auto& [start, end, label] : *band) {
      if (!std::ranges::contains(labels, label)) labels.push_back(label);
      seconds[label] += end - start;
    }
  }
  std::vector<std::string> keys(labels.size());
  std::ranges::transform(labels, keys.begin(), [&](const std::string& label) {
    const double share = seconds[label] / result.outcome.audio.seconds();
    return share > 0 ? fmt::format("{} {}", label, percent(share, 0)) : "";
  });
  double height = canvas.legend(x.from, 0, keys) + 6;
  for (const auto* band : bands) {
    draw_band(*band, labels, x, height, canvas);
    height += kBandHeight + 4;
  }
  return height;
}

}  // namespace

Markup load_and_power_charts(const RunResult& result, const History& history) {
  const std::vector<RunningTotals>& totals = history.totals();
  if (totals.size() < 2) return tag("p", "The run is too short to show against time.");
  const auto load = [&](const char* name, Cycles RunningTotals::* busy) {
    return steps_of(name, totals, [&](const RunningTotals& before, const RunningTotals& after) {
      return 100 * static_cast<double>(after.*busy - before.*busy);
    });
  };
  const PlotSeries power =
      steps_of("", totals, [&](const RunningTotals& before, const RunningTotals& after) {
        return 1e6 * (after.joules - before.joules) * result.cfx.clock_hz;
      });
  const std::string caption = fmt::format("Each step is the mean over {:.3g} s.",
                                          totals[1].audio_seconds - totals[0].audio_seconds);
  return tag("p", caption) +
         time_plot(
             result, "load (%)",
             {load("CFX", &RunningTotals::cfx_busy), load("HEAR", &RunningTotals::hear_busy)}) +
         time_plot(result, "power (µW)", {power});
}

Markup decisions_chart(const RunResult& result, const History& history) {
  constexpr double kSpectrogramHeight = 220;
  const double sample_rate = result.design.framing.sample_rate;
  const Scale x{0, result.outcome.audio.seconds(), kPlotLeft, kChartWidth - kPlotRight};
  Canvas canvas(kChartWidth, kSpectrogramHeight + kPlotBottom);
  const double top = draw_decisions(result, x, canvas);
  canvas.grow(top);
  const Scale y{0, sample_rate / 2000, top + kSpectrogramHeight, top};
  canvas.x_axis(x, y, kTimeTitle);
  canvas.y_axis(x, y, "frequency (kHz)");
  const EvenSamples<SpectrumColumn>& spectra = history.spectra();
  if (!spectra.items().empty()) {
    const double seconds = static_cast<double>(spectra.next_due()) / sample_rate;
    canvas.add(element("image", {{"x", x.from},
                                 {"y", top},
                                 {"width", std::min(x(seconds), x.to) - x.from},
                                 {"height", kSpectrogramHeight},
                                 {"preserveAspectRatio", "none"},
                                 {"href", spectrogram_url(spectra.items())}}));
  }
  return canvas.svg("The decisions over a spectrogram of the input");
}

}  // namespace earsim
