#include "sim/sweep/pareto.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace earsim {

std::vector<bool> pareto_front(const std::vector<std::vector<double>>& costs) {
  // In this order a row can be beaten only by an earlier one, and then also by one of the front.
  std::vector<std::size_t> order(costs.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](std::size_t row) -> const auto& { return costs[row]; });

  std::vector<bool> on_front(costs.size());
  std::vector<std::size_t> front;  // Of equal rows it holds one.
  // A row that is the lowest so far in some column needs no comparing. With two columns that
  // is every row of the front.
  std::vector<double> lowest;
  for (const std::size_t row : order) {
    const std::vector<double>& cost = costs[row];
    if (front.empty()) lowest = cost;
    const auto covers = [&](const std::vector<double>& other) {
      return std::ranges::equal(other, cost, std::less_equal());
    };
    const auto row_covers = [&](std::size_t other) { return covers(costs[other]); };
    if (!front.empty() && costs[front.back()] == cost) {
      on_front[row] = true;
    } else if (!covers(lowest) || std::none_of(front.rbegin(), front.rend(), row_covers)) {
      on_front[row] = true;
      front.push_back(row);
      std::ranges::transform(lowest, cost, lowest.begin(), std::ranges::min);
    }
  }
  return on_front;
}

}  // namespace earsim
