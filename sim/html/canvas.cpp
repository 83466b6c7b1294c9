#include "sim/html/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "isa/text/unicode.hpp"

namespace earsim {
namespace {

constexpr std::size_t kPaletteColours = 8;  // as in plot.css
constexpr double kLetterPixels = 7.8;

/// In UTF-8.
bool starts_letter(char byte) { return (byte & 0xC0) != 0x80; }

std::string tick_text(double value) { return fmt::format("{:.10g}", value + 0.0); }

}  // namespace

std::vector<double> Scale::ticks(double least_pixels) const {
  const double least_step =
      std::max((high - low) * least_pixels / std::abs(to - from), finest_step);
  if (!(least_step > 0) || !std::isfinite(least_step)) return {};
  const double decade = std::pow(10, std::floor(std::log10(least_step)));
  double step = 10 * decade;
  for (const double factor : {5, 2, 1}) {
    if (factor * decade >= least_step) step = factor * decade;
  }
  constexpr double kRounding = 1e-9;
  const double first = std::ceil(low / step - kRounding);
  const auto count = static_cast<int>(std::floor(high / step + kRounding) - first) + 1;
  std::vector<double> values(std::max(count, 0));
  for (int index = 0; index < count; ++index) values[index] = (first + index) * step;
  return values;
}

std::string colour_class(std::size_t index) {
  return fmt::format("colour{}", index % kPaletteColours);
}

double text_width(std::string_view text) {
  return kLetterPixels * static_cast<double>(display_width(text));
}

std::string text_within(std::string_view text, double pixels) {
  if (text_width(text) <= pixels) return std::string(text);
  std::size_t end = 0;
  for (std::size_t next = 1; next < text.size(); ++next) {
    if (!starts_letter(text[next])) continue;
    if (text_width(text.substr(0, next)) + kLetterPixels > pixels) break;
    end = next;
  }
  return std::string(text.substr(0, end)) + "…";
}

void Canvas::text(double x, double y, const Markup& text, const char* anchor, const char* style) {
  add(element("text", {{"x", x}, {"y", y + 4}, {"text-anchor", anchor}, {"class", style}}, text));
}

void Canvas::line(double x1, double y1, double x2, double y2, const char* style) {
  add(element("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}, {"class", style}}));
}

void Canvas::box(double x, double y, double width, double height, std::size_t colour,
                 const Markup& tip) {
  add(element("rect",
              {{"x", x},
               {"y", y},
               {"width", std::max(width, 0.0)},
               {"height", height},
               {"class", "solid " + colour_class(colour)}},
              tip.source().empty() ? tip : tag("title", tip)));
}

double Canvas::legend(double x, double y, const std::vector<std::string>& names) {
  constexpr double kRowHeight = 20;
  double across = x;
  double height = 0;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index].empty()) continue;
    const double width = 32 + text_width(names[index]);
    if (height == 0 || across + width > width_) {
      across = x;
      height += kRowHeight;
    }
    const double middle = y + height - kRowHeight / 2;
    box(across, middle - 5, 10, 10, index, {});
    text(across + 15, middle, names[index]);
    across += width;
  }
  return height;
}

void Canvas::x_axis(const Scale& x, const Scale& y, const std::string& title) {
  for (const double value : x.ticks(60)) {
    line(x(value), y.from, x(value), y.to, "grid");
    text(x(value), y.from + 12, tick_text(value), "middle", "tick");
  }
  text((x.from + x.to) / 2, y.from + 31, title, "middle");
}

void Canvas::y_axis(const Scale& x, const Scale& y, const std::string& title) {
  for (const double value : y.ticks(24)) {
    line(x.from, y(value), x.to, y(value), "grid");
    text(x.from - 6, y(value), tick_text(value), "end", "tick");
  }
  const std::string upright = fmt::format("translate(16 {:.0f}) rotate(-90)", (y.from + y.to) / 2);
  add(element("text", {{"transform", upright}, {"text-anchor", "middle"}}, title));
}

Markup Canvas::svg(const std::string& description) const {
  const Markup background =
      element("rect", {{"width", width_}, {"height", height_}, {"class", "background"}});
  return element("svg",
                 {{"xmlns", "http://www.w3.org/2000/svg"},
                  {"viewBox", fmt::format("0 0 {:.0f} {:.0f}", width_, height_)},
                  {"width", width_},
                  {"height", height_},
                  {"class", "plot"},
                  {"role", "img"},
                  {"aria-label", description}},
                 background + shapes_);
}

std::string svg_file_text(const Markup& svg) {
  std::string text = svg.source();
  text.insert(text.find('>') + 1, "<style>\n" + built_in_text("html/plot.css") + "</style>\n");
  return text + '\n';
}

}  // namespace earsim
