#include "firmware/host/training/k_means.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace earsim::host {
namespace {

double squared_distance(std::span<const double> point, const double* other) {
  double sum = 0;
  for (std::size_t index = 0; index < point.size(); ++index) {
    sum += (point[index] - other[index]) * (point[index] - other[index]);
  }
  return sum;
}

/// Draws each centre from the points, in proportion to their squared distance from those so far.
std::vector<double> spread_centres(std::span<const double> points, std::size_t width, int count,
                                   Random& random) {
  std::vector<double> distances(points.size() / width, std::numeric_limits<double>::max());
  std::vector<double> running(distances.size());
  std::vector<double> centres;
  std::size_t drawn = random.below(distances.size());
  for (int centre = 0; centre < count; ++centre) {
    const auto point = points.subspan(drawn * width, width);
    centres.append_range(point);
    for (std::size_t index = 0; index < distances.size(); ++index) {
      distances[index] =
          std::min(distances[index], squared_distance(point, &points[index * width]));
    }
    std::partial_sum(distances.begin(), distances.end(), running.begin());
    drawn =
        std::upper_bound(running.begin(), running.end() - 1, random.uniform(0, running.back())) -
        running.begin();
  }
  return centres;
}

void move_centres(std::span<const double> points, std::size_t width, Clusters& clusters) {
  std::vector<double> sums(clusters.centres.size());
  std::vector<double> members(sums.size() / width);
  for (std::size_t point = 0; point < clusters.cluster_of.size(); ++point) {
    const std::size_t cluster = clusters.cluster_of[point];
    ++members[cluster];
    for (std::size_t index = 0; index < width; ++index) {
      sums[cluster * width + index] += points[point * width + index];
    }
  }
  for (std::size_t index = 0; index < sums.size(); ++index) {
    if (members[index / width] > 0) clusters.centres[index] = sums[index] / members[index / width];
  }
}

/// The index of the centre closest to `point`; the first, of equals.
int nearest_centre(std::span<const double> centres, std::span<const double> point) {
  int nearest = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t centre = 0; centre * point.size() < centres.size(); ++centre) {
    const double distance = squared_distance(point, &centres[centre * point.size()]);
    if (distance < least) {
      least = distance;
      nearest = static_cast<int>(centre);
    }
  }
  return nearest;
}

}  // namespace

Clusters k_means(std::span<const double> points, std::size_t width, int count, Random& random,
                 int max_passes) {
  Clusters clusters{spread_centres(points, width, count, random),
                    std::vector<int>(points.size() / width, -1)};
  for (int pass = 0; pass < max_passes; ++pass) {
    bool moved = false;
    for (std::size_t point = 0; point < clusters.cluster_of.size(); ++point) {
      const int nearest = nearest_centre(clusters.centres, points.subspan(point * width, width));
      moved |= std::exchange(clusters.cluster_of[point], nearest) != nearest;
    }
    if (!moved) break;
    move_centres(points, width, clusters);
  }
  return clusters;
}

}  // namespace earsim::host
