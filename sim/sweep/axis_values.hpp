// From the items of a study's axes to rows of values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "firmware/host/training/random.hpp"
#include "sim/sweep/study.hpp"

namespace earsim {

class AxisValues {
 public:
  /// For an axis of names.
  explicit AxisValues(const Axis& axis);
  /// Checks each value and spells out each range. For a `sampled` axis, a lone range without a
  /// step stands for all that lies in it.
  AxisValues(const Axis& axis, const Declaration& declaration, bool sampled);

  /// Empty for such a range.
  const std::vector<std::string>& listed() const { return listed_; }
  std::string draw(host::Random& random) const;

 private:
  void add_range(const std::string& item, const Place& place, bool open_allowed);

  Declaration declaration_;
  std::vector<std::string> listed_;
  double low_ = 0;
  double high_ = 0;
};

using ValueRows = std::vector<std::vector<std::string>>;

/// How many combinations there are; infinite with an open range.
double grid_size(const std::vector<AxisValues>& axes);
/// Every combination. The last axis changes fastest.
ValueRows grid_rows(const std::vector<AxisValues>& axes);
/// Up to `count` distinct rows, the same on every host. A larger count extends the same list.
ValueRows sampled_rows(const std::vector<AxisValues>& axes, std::size_t count, std::uint64_t seed);

}  // namespace earsim
