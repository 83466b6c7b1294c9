#include "firmware/host/hmm_training/starts.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/host/training/k_means.hpp"

namespace earsim::host {
namespace {

constexpr std::size_t kLongStretch = 250;  ///< frames; a second at the paper's hop
constexpr std::size_t kShortStretch = 8;
/// Frames for which a state lasts in HTK's usual prototype, whose self-loops are 0.6.
constexpr double kPrototypeStay = 2.5;
constexpr int kClusteringPasses = 10;
/// Standard deviations by which the halves of a split Gaussian move apart, each; HTK's figure.
constexpr double kSplitOffset = 0.2;

struct Stretch {
  const ProbeValues* take;
  std::size_t begin;
  std::size_t end;
  std::size_t state = 0;

  void add_to(Moments& moments) const {
    for (std::size_t frame = begin; frame < end; ++frame) moments.add(take->frame(frame), 1);
  }
};

/// Cuts each take into parts(take) equal stretches, whose states are numbered in order.
template <typename Parts>
std::vector<Stretch> cut(const Takes& takes, const Parts& parts) {
  std::vector<Stretch> stretches;
  for (const ProbeValues* take : takes) {
    const std::size_t frames = take->frames();
    const std::size_t count = parts(frames);
    for (std::size_t part = 0; part < count; ++part) {
      stretches.push_back({take, part * frames / count, (part + 1) * frames / count, part});
    }
  }
  return stretches;
}

/// A stretch is described by its means and its spreads, both relative to the class's spread.
void cluster(std::vector<Stretch>& stretches, std::size_t states, const Gaussian& overall,
             std::span<const double> floors, Random& random) {
  std::vector<double> points;
  for (const Stretch& stretch : stretches) {
    Moments moments(floors.size());
    stretch.add_to(moments);
    const Gaussian own = moments.gaussian(floors);
    for (std::size_t index = 0; index < floors.size(); ++index) {
      points.push_back(own.mean[index] / std::sqrt(overall.variance[index]));
      points.push_back(std::sqrt(own.variance[index] / overall.variance[index]));
    }
  }
  const Clusters clusters =
      k_means(points, 2 * floors.size(), static_cast<int>(states), random, kClusteringPasses);
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    stretches[index].state = clusters.cluster_of[index];
  }
}

/// Each state is left once in `stay` frames, for any of the states that may follow it.
std::vector<std::vector<double>> first_transitions(const HmmShape& shape, double stay) {
  const std::size_t states = shape.states;
  std::vector<std::vector<double>> rows(states + 2, std::vector<double>(states + 2));
  for (std::size_t from = 0; from <= states; ++from) {
    const double leaving = from == 0 ? 1 : 1 / stay;
    if (shape.topology == Topology::kLeftRight) {
      rows[from][from + 1] = leaving;
    } else {
      std::fill_n(rows[from].begin() + 1, from == 0 ? states : states + 1,
                  leaving / static_cast<double>(states));
    }
    rows[from][from] = 1 - leaving;
  }
  return rows;
}

Hmm first_model(const Takes& takes, const HmmShape& shape, int start, Random& random,
                std::span<const double> floors, double tolerance) {
  const bool left_right = shape.topology == Topology::kLeftRight;
  const std::size_t length = left_right ? kLongStretch : kShortStretch;
  const bool clustered = !left_right || start > 0;
  const Gaussian overall = overall_gaussian(takes, floors);
  std::vector<Stretch> stretches = cut(takes, [&](std::size_t frames) {
    return std::max(clustered ? frames / length : 0, shape.states);
  });
  if (clustered) cluster(stretches, shape.states, overall, floors, random);
  std::vector<Moments> moments(shape.states, Moments(floors.size()));
  for (const Stretch& stretch : stretches) stretch.add_to(moments[stretch.state]);
  Hmm model{.transitions =
                first_transitions(shape, clustered ? static_cast<double>(length) : kPrototypeStay)};
  for (const Moments& state : moments) {
    model.states.push_back({state.weight() > 0 ? state.gaussian(floors) : overall});
  }
  return clustered ? model : baum_welch(model, takes, floors, tolerance, Paths::kBest).model;
}

void split_heaviest(Mixture& mixture) {
  Gaussian& heaviest = *std::ranges::max_element(mixture, {}, &Gaussian::weight);
  heaviest.weight /= 2;
  Gaussian twin = heaviest;
  for (std::size_t index = 0; index < twin.mean.size(); ++index) {
    const double offset = kSplitOffset * std::sqrt(twin.variance[index]);
    heaviest.mean[index] += offset;
    twin.mean[index] -= offset;
  }
  mixture.push_back(std::move(twin));
}

}  // namespace

Gaussian overall_gaussian(const Takes& takes, std::span<const double> variance_floors) {
  Moments moments(variance_floors.size());
  for (const ProbeValues* take : takes) Stretch{take, 0, take->frames()}.add_to(moments);
  return moments.gaussian(variance_floors);
}

FittedHmm train_from_start(const Takes& takes, const HmmShape& shape, int start, Random random,
                           std::span<const double> variance_floors, double tolerance) {
  return baum_welch(first_model(takes, shape, start, random, variance_floors, tolerance), takes,
                    variance_floors, tolerance);
}

FittedHmm grow_mixtures(FittedHmm fitted, std::size_t size, const Takes& takes,
                        std::span<const double> variance_floors, double tolerance) {
  for (std::size_t reached = 1; reached < size;) {
    reached = std::min(2 * reached, size);
    for (Mixture& state : fitted.model.states) {
      while (state.size() < reached) split_heaviest(state);
    }
    fitted = baum_welch(std::move(fitted.model), takes, variance_floors, tolerance);
  }
  return fitted;
}

}  // namespace earsim::host
