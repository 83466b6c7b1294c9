#include "sim/sweep/axis_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "sim/config/quantity.hpp"
#include "sim/sweep/points.hpp"

namespace earsim {
namespace {

/// Of a drawn value, and of one that a factor gave: enough to tell points apart, and still typed.
constexpr int kDrawnDigits = 6;

double to_digits(double value, int digits) {
  return parse_quantity(fmt::format("{:.{}g}", value, digits), "").value_or(value);
}

struct Stride {
  double step = 1;
  double factor = 1;

  double at(double low, int index) const {
    if (factor != 1) return to_digits(low * std::pow(factor, index), kDrawnDigits);
    const double value = low + index * step;
    // Rounding keeps 0.1 + 0.2 at 0.3, and -0.3 + 3 * 0.1 at 0.
    return std::abs(value) < step * 1e-9 ? 0 : to_digits(value, 12);
  }
};

Stride parse_stride(const std::string& text, const Declaration& declaration, double low,
                    const Place& place) {
  const std::size_t times = text.find('x');
  if (times != std::string::npos) {
    const double factor = parse_quantity(text.substr(times + 1), "").value_or(0);
    if (factor > 1 && low > 0) return {.factor = factor};
    throw InputError(place, fmt::format("the range of '{}' needs a factor above 1, and a start "
                                        "above 0",
                                        declaration.key));
  }
  const double step = parse_quantity(text, declaration.unit).value_or(0);
  const bool whole = declaration.type == Declaration::Type::kInteger;
  if (step > 0 && (!whole || step == std::floor(step))) return {.step = step};
  throw InputError(place, fmt::format("'{}' is no step for '{}'; give a {}number above 0", text,
                                      declaration.key, whole ? "whole " : ""));
}

}  // namespace

AxisValues::AxisValues(const Axis& axis) : listed_(axis.items) {
  if (listed_.empty()) throw InputError(axis.place, fmt::format("'{}' has no values", axis.key));
}

AxisValues::AxisValues(const Axis& axis, const Declaration& declaration, bool sampled)
    : AxisValues(axis) {
  declaration_ = declaration;
  listed_.clear();
  for (const std::string& item : axis.items) {
    if (is_number(declaration) && item.contains("..")) {
      add_range(item, axis.place, sampled && axis.items.size() == 1);
    } else {
      declaration.parse(item, axis.place);
      listed_.push_back(item);
    }
  }
}

void AxisValues::add_range(const std::string& item, const Place& place, bool open_allowed) {
  const std::size_t dots = item.find("..");
  const std::size_t colon = item.find(':', dots);
  const bool has_stride = colon != std::string::npos;
  low_ = declaration_.parse(item.substr(0, dots), place);
  high_ = declaration_.parse(item.substr(dots + 2, colon - dots - 2), place);
  if (low_ > high_) throw InputError(place, fmt::format("the range '{}' runs backwards", item));
  if (!has_stride && open_allowed) return;
  if (!has_stride && !is_count(declaration_)) {
    throw InputError(place, fmt::format("the range '{0}' needs a step ('{0}:STEP'), a factor "
                                        "('{0}:x2'), or --samples",
                                        item));
  }
  const Stride stride =
      has_stride ? parse_stride(item.substr(colon + 1), declaration_, low_, place) : Stride{};
  for (int index = 0; stride.at(low_, index) <= high_; ++index) {
    if (listed_.size() >= kMostPoints || index >= static_cast<int>(kMostPoints)) {
      throw InputError(place, fmt::format("the range '{}' has more than the limit of {} values",
                                          item, kMostPoints));
    }
    const std::string word = setting_word(declaration_, stride.at(low_, index));
    if (listed_.empty() || listed_.back() != word) listed_.push_back(word);
  }
}

std::string AxisValues::draw(host::Random& random) const {
  if (!listed_.empty()) return listed_[random.below(listed_.size())];
  const double value = is_count(declaration_)
                           ? std::floor(random.uniform(low_, high_ + 1))
                           : to_digits(random.uniform(low_, high_), kDrawnDigits);
  return setting_word(declaration_, std::clamp(value, low_, high_));
}

double grid_size(const std::vector<AxisValues>& axes) {
  double size = 1;
  for (const AxisValues& axis : axes) {
    if (axis.listed().empty()) return std::numeric_limits<double>::infinity();
    size *= static_cast<double>(axis.listed().size());
  }
  return size;
}

ValueRows grid_rows(const std::vector<AxisValues>& axes) {
  ValueRows rows(1);
  for (const AxisValues& axis : axes) {
    ValueRows longer;
    for (const auto& row : rows) {
      for (const std::string& value : axis.listed()) longer.emplace_back(row).push_back(value);
    }
    rows = std::move(longer);
  }
  return rows;
}

ValueRows sampled_rows(const std::vector<AxisValues>& axes, std::size_t count, std::uint64_t seed) {
  // A small space runs out of new rows. This many draws a row miss one with a chance of e^-30.
  constexpr std::size_t kDrawsForEachRow = 30;
  host::Random random(seed);
  ValueRows rows;
  std::set<std::vector<std::string>> seen;
  for (std::size_t draw = 0; draw < count * kDrawsForEachRow && rows.size() < count; ++draw) {
    std::vector<std::string> row;
    row.reserve(axes.size());
    for (const AxisValues& axis : axes) row.push_back(axis.draw(random));
    if (seen.insert(row).second) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace earsim
