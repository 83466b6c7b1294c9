// The parts that charts are drawn from. plot.hpp has the ready-made ones.
#pragma once

#include <string>
#include <vector>

#include "sim/html/markup.hpp"

namespace earsim {

/// Maps values from `low` to `high` onto pixels from `from` to `to`.
struct Scale {
  double low = 0;
  double high = 1;
  double from = 0;
  double to = 1;
  double finest_step = 0;  ///< between ticks

  double operator()(double value) const {
    return from + (value - low) / (high - low) * (to - from);
  }
  /// Round values within the scale, far enough apart to be labelled.
  std::vector<double> ticks(double least_pixels) const;
};

/// The class that gives an element the Nth colour of the palette, which repeats.
std::string colour_class(std::size_t index);
/// About how wide a label is drawn, in pixels.
double text_width(std::string_view text);

/// The text, cut short with an ellipsis if it would be wider than that.
std::string text_within(std::string_view text, double pixels);

class Canvas {
 public:
  Canvas(double width, double height) : width_(width), height_(height) {}

  void add(const Markup& shape) { shapes_ += shape; }
  /// `anchor` is "start", "middle" or "end", and `y` is the middle of the letters.
  void text(double x, double y, const Markup& text, const char* anchor = "start",
            const char* style = "label");
  void line(double x1, double y1, double x2, double y2, const char* style);
  /// A filled box, whose `tip` shows on hovering.
  void box(double x, double y, double width, double height, std::size_t colour, const Markup& tip);
  /// A row of keys, which goes on in further rows at the right edge. Returns its height.
  double legend(double x, double y, const std::vector<std::string>& names);
  /// Grid lines, labels and a title, below and to the left of the area that the scales span.
  void x_axis(const Scale& x, const Scale& y, const std::string& title);
  void y_axis(const Scale& x, const Scale& y, const std::string& title);

  double width() const { return width_; }
  void grow(double pixels) { height_ += pixels; }
  /// `description` is for those who cannot see it.
  Markup svg(const std::string& description) const;

 private:
  double width_;
  double height_;
  Markup shapes_;
};

/// A chart as a file of its own, which follows the viewer's light or dark theme.
std::string svg_file_text(const Markup& svg);

}  // namespace earsim
