// The search for the lowest value of a setting at which a point passes.
#pragma once

#include <functional>
#include <vector>

#include "sim/config/settings.hpp"
#include "sim/sweep/row.hpp"

namespace earsim {

/// The settings of which more never fails where less passes. A search tries clocks in steps of
/// 10 kHz, the supply in steps of 10 mV, and sizes one by one.
bool is_searchable(const Declaration& declaration);

/// A row's status, or kExcluded if it is too slow for a constraint. No higher value would bring it
/// within the other constraints, such as one on power, so those are left until the search is over.
PointStatus status_in_search(const Row& row, const std::vector<Constraint>& constraints);

/// Bisects, from `start`, for the lowest value that `status_at` does not find too low: the value a
/// step below it has been tried and fails. If no value passes, gives one whose failure says why.
double lowest_passing(const Declaration& declaration, double start,
                      const std::function<PointStatus(double)>& status_at);

}  // namespace earsim
