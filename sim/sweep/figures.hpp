// The figures by which points are compared. To add one, add a row in figures.cpp.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/text/input_error.hpp"

namespace earsim {

struct Figure {
  const char* name;
  /// The unit in which values are held and constraints are written; "" for a ratio.
  const char* unit;
  /// A JSON pointer into a run's result, and a second one to add to it, if any.
  const char* source;
  const char* plus;
  double source_scale;  ///< from the result's unit to `unit`
  const char* shown_unit;
  double shown_scale;  ///< from `unit` to `shown_unit`
  int decimals;
  bool more_is_better = false;
  bool falls_with_speed = false;  ///< a faster chip has less of it

  /// "power (µW)".
  std::string heading() const;
  /// "power_uw", for scripts.
  std::string key() const;
  /// The number under that heading, and its text.
  std::optional<double> shown(const std::optional<double>& value) const;
  std::string cell(const std::optional<double>& value) const;
};

std::span<const Figure> figures();

/// An index into figures(). Throws InputError for an unknown name.
std::size_t find_figure(std::string_view name, const Place& place);

/// A value for each of figures(), where the point has one.
using FigureValues = std::vector<std::optional<double>>;

/// A bound such as "power <= 0.2mW" or "accuracy > 90%".
class Constraint {
 public:
  Constraint(std::string text, const Place& place);

  const std::string& text() const { return text_; }
  std::size_t figure() const { return figure_; }
  /// Whether a chip that breaks it may meet it by being faster.
  bool asks_for_speed() const;
  /// Why the values do not meet it; nothing if they do.
  std::optional<std::string> breach(const FigureValues& values) const;

 private:
  std::string text_;
  std::size_t figure_ = 0;
  bool is_upper_ = false;
  bool allows_equal_ = false;
  double bound_ = 0;
};

}  // namespace earsim
