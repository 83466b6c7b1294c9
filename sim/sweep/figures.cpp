#include "sim/sweep/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "isa/text/suggest.hpp"
#include "sim/config/quantity.hpp"

namespace earsim {
namespace {

constexpr std::array kFigures{
    Figure{"power", "W", "/power/total_mw", nullptr, 1e-3, "µW", 1e6, 1},
    Figure{"accuracy", "", "/accuracy/frame", nullptr, 1, "%", 100, 1, true},
    Figure{"area", "", "/area/total", nullptr, 1, "", 1, 3},
    Figure{"memory", "words", "/memory/data_words", "/memory/program_words", 1, "words", 1, 0},
    Figure{"latency", "s", "/latency/worst_seconds", nullptr, 1, "ms", 1e3, 2, false, true},
    Figure{"cfx_load", "", "/cores/cfx/load", nullptr, 1, "%", 100, 1, false, true},
    Figure{"hear_load", "", "/cores/hear/load", nullptr, 1, "%", 100, 1, false, true},
};

std::optional<double> parse_bound(std::string_view text, const Figure& figure) {
  if (std::string_view(figure.shown_unit) != "%" || !text.contains('%')) {
    return parse_quantity(text, figure.unit);
  }
  const std::optional<double> percent = parse_quantity(text, "%");
  return percent ? std::optional(*percent / 100) : std::nullopt;
}

}  // namespace

std::string Figure::heading() const {
  return *shown_unit == '\0' ? name : fmt::format("{} ({})", name, shown_unit);
}

std::string Figure::key() const {
  const std::string_view suffix = shown_unit;
  if (suffix.empty()) return name;
  return fmt::format("{}_{}", name, suffix == "%" ? "percent" : suffix == "µW" ? "uw" : suffix);
}

std::optional<double> Figure::shown(const std::optional<double>& value) const {
  return value ? std::optional(*value * shown_scale) : std::nullopt;
}

std::string Figure::cell(const std::optional<double>& value) const {
  return value ? fmt::format("{:.{}f}", *value * shown_scale, decimals) : "";
}

std::span<const Figure> figures() { return kFigures; }

std::size_t find_figure(std::string_view name, const Place& place) {
  std::vector<std::string> names;
  for (const Figure& figure : kFigures) {
    if (name == figure.name) return names.size();
    names.emplace_back(figure.name);
  }
  throw InputError(place, fmt::format("'{}' is none of {}{}", name, fmt::join(names, ", "),
                                      did_you_mean(name, names)));
}

Constraint::Constraint(std::string text, const Place& place) : text_(std::move(text)) {
  const std::size_t sign = text_.find_first_of("<>");
  if (sign == std::string::npos) {
    throw InputError(place, fmt::format("'{}' is not a bound such as 'power <= 0.2mW'", text_));
  }
  std::string name = text_.substr(0, sign);
  std::erase(name, ' ');
  figure_ = find_figure(name, place);
  is_upper_ = text_[sign] == '<';
  allows_equal_ = text_[sign + 1] == '=';

  const Figure& figure = kFigures[figure_];
  const std::string number = text_.substr(sign + (allows_equal_ ? 2 : 1));
  const std::optional<double> bound = parse_bound(number, figure);
  // The table shows µW, ms and percent, so a bare number could be meant in those as well.
  const bool is_bare = parse_quantity(number, "").has_value();
  const bool is_ambiguous =
      is_bare && figure.shown_scale != 1 && (*figure.unit != '\0' || bound > 1);
  if (!bound || is_ambiguous) {
    throw InputError(place,
                     fmt::format("'{}' needs a bound such as '10{}'", text_, figure.shown_unit));
  }
  bound_ = *bound;
}

bool Constraint::asks_for_speed() const { return is_upper_ && kFigures[figure_].falls_with_speed; }

std::optional<std::string> Constraint::breach(const FigureValues& values) const {
  const Figure& figure = kFigures[figure_];
  const std::optional<double>& value = values[figure_];
  if (!value) return fmt::format("it has no {} to hold against {}", figure.name, text_);
  if (*value == bound_ ? allows_equal_ : (*value < bound_) == is_upper_) return std::nullopt;
  return fmt::format("{} is {}, against {}", figure.heading(), figure.cell(value), text_);
}

}  // namespace earsim
