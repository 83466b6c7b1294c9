#pragma once

#include <span>
#include <vector>

#include "firmware/host/training/random.hpp"

namespace earsim::host {

/// Points and centres are stored row after row, `width` values each.
struct Clusters {
  std::vector<double> centres;
  std::vector<int> cluster_of;  ///< for each point
};

/// Lloyd's algorithm from a k-means++ start. There must be at least one point; with fewer distinct
/// points than `count`, some centres repeat and get no points.
Clusters k_means(std::span<const double> points, std::size_t width, int count, Random& random,
                 int max_passes = 50);

}  // namespace earsim::host
