#include "sim/sweep/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>

namespace earsim {

bool is_searchable(const Declaration& declaration) {
  constexpr std::array kKeys{"clock",           "hear.clock",     "supply",         "memory.x",
                             "memory.y",        "memory.shared",  "memory.program", "fifo.depth",
                             "cfx.macs",        "cfx.call_depth", "cfx.loop_depth", "hear.lanes",
                             "hear.queue_depth"};
  return std::ranges::contains(kKeys, declaration.key);
}

PointStatus status_in_search(const Row& row, const std::vector<Constraint>& constraints) {
  const bool too_slow = std::ranges::any_of(constraints, [&](const Constraint& constraint) {
    return constraint.asks_for_speed() && constraint.breach(row.values);
  });
  return row.status == PointStatus::kOk && too_slow ? PointStatus::kExcluded : row.status;
}

double lowest_passing(const Declaration& declaration, double start,
                      const std::function<PointStatus(double)>& status_at) {
  const double step = declaration.unit == "Hz" ? 10e3 : declaration.unit == "V" ? 0.01 : 1;
  const auto steps_in = [&](double value) { return std::round(value / step * 1e6) / 1e6; };
  const auto least = static_cast<std::int64_t>(std::ceil(steps_in(declaration.min)));
  const auto most = static_cast<std::int64_t>(std::floor(steps_in(declaration.max)));
  const auto first = std::clamp<std::int64_t>(std::llround(start / step), least, most);
  const auto value_of = [&](std::int64_t steps) { return static_cast<double>(steps) * step; };
  std::map<std::int64_t, PointStatus> tried;
  const auto too_low = [&](std::int64_t steps) {
    const PointStatus status = tried[steps] = status_at(value_of(steps));
    // A clock is refused only for being too high for the supply.
    if (status == PointStatus::kInfeasible && declaration.unit == "Hz") return false;
    return status != PointStatus::kOk;
  };

  std::int64_t failing = least - 1;
  std::int64_t passing = first;
  while (too_low(passing)) {
    if (passing == most) return value_of(first);
    failing = passing;
    passing = std::min(std::max<std::int64_t>(2 * passing, 1), most);
  }
  while (passing - failing > 1) {
    const std::int64_t middle = failing + (passing - failing) / 2;
    (too_low(middle) ? failing : passing) = middle;
  }
  // The fastest clock that the supply carries is too slow for a constraint, which is what to tell.
  const bool out_of_reach =
      tried[passing] == PointStatus::kInfeasible && tried[failing] == PointStatus::kExcluded;
  return value_of(out_of_reach ? failing : passing);
}

}  // namespace earsim
