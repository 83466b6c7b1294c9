#pragma once

#include <vector>

namespace earsim {

/// For each row of costs, whether no other row is as low in every column and lower in one.
std::vector<bool> pareto_front(const std::vector<std::vector<double>>& costs);

}  // namespace earsim
