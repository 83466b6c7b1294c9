#include "sim/sweep/pareto.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace earsim {

std::vector<bool> pareto_front(const std::vector<std::vector<double>>& costs) {
  // In this order a row can be beaten only by an earlier one, and then also by one of the front.
  std::vector<std::size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(
      order, {}, [&](std::size_t row) -> const auto& { return costs[row]; });

  std::vector<bool> on_front(costs.size());
  std::vector<std::size_t> front;  // Of equal rows it holds one.
  for (const std::size_t row : order) {
    const auto covers = [&](std::size_t other) {
      return std::ranges::equal(costs[other], costs[row], std::less_equal());
    };
    if (!front.empty() && costs[front.back()] == costs[row]) {
      on_front[row] = true;
    } else if (std::none_of(front.rbegin(), front.rend(), covers)) {
      on_front[row] = true;
      front.push_back(row);
    }
  }
  return on_front;
}

}  // namespace earsim
