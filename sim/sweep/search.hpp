// The search for the lowest value of a setting at which a point passes.
#pragma once

#include <functional>

#include "sim/config/settings.hpp"
#include "sim/sweep/row.hpp"

namespace earsim {

/// The settings of which more never fails where less passes. A search tries clocks in steps of
/// 10 kHz, the supply in steps of 10 mV, and sizes one by one.
bool is_searchable(const Declaration& declaration);

/// Bisects, from `start`, for the lowest value that `status_at` does not find too low: the value a
/// step below it has been tried and fails. If no value passes, gives one whose failure says why.
double lowest_passing(const Declaration& declaration, double start,
                      const std::function<PointStatus(double)>& status_at);

}  // namespace earsim
