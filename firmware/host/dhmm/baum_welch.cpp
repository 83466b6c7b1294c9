// Fits the codebook by k-means, and each class's HMM by Baum-Welch on every window of five blocks.
#include <algorithm>
#include <array>
#include <numeric>

#include "firmware/host/dhmm/dhmm.hpp"
#include "firmware/host/training/k_means.hpp"

namespace earsim::host {
namespace {

/// Added to every count, so that no probability becomes 0 and no state is left with none.
constexpr double kLeastCount = 1e-3;
/// In the back-off, each feature is this likely to fall on any level at all.
constexpr double kStrayShare = 0.02;

using SymbolWindow = std::array<std::size_t, kDhmmWindow>;

Codebook fit_codebook(std::span<const double> features, int levels, Random& random) {
  Codebook codebook{static_cast<std::size_t>(levels)};
  std::vector<double> column(features.size() / kKatesFeatures);
  for (std::size_t feature = 0; feature < kKatesFeatures; ++feature) {
    for (std::size_t row = 0; row < column.size(); ++row) {
      column[row] = features[row * kKatesFeatures + feature];
    }
    std::vector<double> centres = k_means(column, 1, levels, random).centres;
    std::ranges::sort(centres);
    for (int level = 1; level < levels; ++level) {
      codebook.borders.push_back(std::midpoint(centres[level - 1], centres[level]));
    }
  }
  return codebook;
}

std::array<std::size_t, kKatesFeatures> levels_of_symbol(std::size_t symbol, std::size_t levels) {
  std::array<std::size_t, kKatesFeatures> digits{};
  for (std::size_t feature = kKatesFeatures; feature-- > 0; symbol /= levels) {
    digits[feature] = symbol % levels;
  }
  return digits;
}

std::vector<SymbolWindow> windows_of_class(std::span<const KatesClip> clips, int label,
                                           const Codebook& codebook) {
  std::vector<SymbolWindow> windows;
  for (const KatesClip& clip : clips) {
    if (clip.label != label) continue;
    SymbolWindow window{};
    for (std::size_t block = 0; block < clip.blocks(); ++block) {
      std::shift_left(window.begin(), window.end(), 1);
      window.back() = codebook.symbol(std::span(clip.features).subspan(block * kKatesFeatures),
                                      Arithmetic::kFloating);
      if (block == 0) window.fill(std::size_t{window.back()});
      windows.push_back(window);
    }
  }
  return windows;
}

DiscreteHmm least_counts(std::size_t states, std::size_t symbols) {
  return {std::vector(states, kLeastCount), std::vector(states * states, kLeastCount),
          std::vector(states * symbols, kLeastCount)};
}

DiscreteHmm to_probabilities(DiscreteHmm counts) {
  const auto normalise = [](std::vector<double>& values, std::size_t rows) {
    for (std::size_t width = values.size() / rows, first = 0; first < values.size();
         first += width) {
      const std::span row = std::span(values).subspan(first, width);
      const double total = std::accumulate(row.begin(), row.end(), 0.0);
      for (double& value : row) value /= total;
    }
  };
  normalise(counts.initial, 1);
  normalise(counts.transitions, counts.initial.size());
  normalise(counts.emissions, counts.initial.size());
  return counts;
}

/// As in the paper: transitions at random, and emissions from a clustering of the observations.
DiscreteHmm starting_model(std::span<const SymbolWindow> windows, const Codebook& codebook,
                           int states, Random& random) {
  std::vector<double> points;
  for (const SymbolWindow& window : windows) {
    points.append_range(levels_of_symbol(window.back(), codebook.levels));
  }
  const std::vector<int> state_of = k_means(points, kKatesFeatures, states, random).cluster_of;
  DiscreteHmm counts = least_counts(states, codebook.symbols());
  for (double& count : counts.initial) count = random.uniform(0.5, 1);
  for (double& count : counts.transitions) count = random.uniform(0.5, 1);
  for (std::size_t index = 0; index < windows.size(); ++index) {
    for (int state = 0; state < states; ++state) {
      // A little for the other states too, or Baum-Welch could never move a symbol.
      counts.emissions[state * codebook.symbols() + windows[index].back()] +=
          state == state_of[index] ? 1 : 0.1;
    }
  }
  return to_probabilities(counts);
}

/// The forward-backward pass. Five steps need no scaling.
void add_expected_counts(const DiscreteHmm& model, const SymbolWindow& window,
                         DiscreteHmm& counts) {
  const std::size_t states = model.initial.size();
  const std::size_t symbols = model.emissions.size() / states;
  const auto step = [&](std::size_t from, std::size_t to, int time) {
    return model.transitions[from * states + to] * model.emissions[to * symbols + window[time]];
  };
  std::array<std::array<double, kMaxDhmmStates>, kDhmmWindow> alphas{};
  for (std::size_t to = 0; to < states; ++to) {
    alphas[0][to] = model.initial[to] * model.emissions[to * symbols + window[0]];
  }
  for (int time = 1; time < kDhmmWindow; ++time) {
    for (std::size_t to = 0; to < states; ++to) {
      for (std::size_t from = 0; from < states; ++from) {
        alphas[time][to] += alphas[time - 1][from] * step(from, to, time);
      }
    }
  }
  decltype(alphas) betas{};
  betas.back().fill(1 / std::accumulate(alphas.back().begin(), alphas.back().end(), 0.0));
  for (int time = kDhmmWindow - 1; time >= 0; --time) {
    for (std::size_t to = 0; to < states; ++to) {
      const double occupancy = alphas[time][to] * betas[time][to];
      counts.emissions[to * symbols + window[time]] += occupancy;
      if (time == 0) counts.initial[to] += occupancy;
      for (std::size_t from = 0; time > 0 && from < states; ++from) {
        const double onward = step(from, to, time) * betas[time][to];
        betas[time - 1][from] += onward;
        counts.transitions[from * states + to] += alphas[time - 1][from] * onward;
      }
    }
  }
}

void back_off(std::span<double> emissions, std::size_t levels, double share) {
  std::array<std::array<double, kMaxCodebookLevels>, kKatesFeatures> marginals{};
  for (std::size_t symbol = 0; symbol < emissions.size(); ++symbol) {
    const auto digits = levels_of_symbol(symbol, levels);
    for (std::size_t feature = 0; feature < kKatesFeatures; ++feature) {
      marginals[feature][digits[feature]] += emissions[symbol];
    }
  }
  for (std::size_t symbol = 0; symbol < emissions.size(); ++symbol) {
    const auto digits = levels_of_symbol(symbol, levels);
    double independent = 1;
    for (std::size_t feature = 0; feature < kKatesFeatures; ++feature) {
      independent *= (1 - kStrayShare) * marginals[feature][digits[feature]] + kStrayShare / levels;
    }
    emissions[symbol] += share * (independent - emissions[symbol]);
  }
}

}  // namespace

DhmmClassifier fit_dhmm(std::span<const KatesClip> clips, std::size_t classes,
                        const DhmmRecipe& recipe) {
  Random random(recipe.seed);
  DhmmClassifier set;
  set.codebook = fit_codebook(joined_features(clips), recipe.codebook, random);
  const std::size_t symbols = set.codebook.symbols();
  for (int label = 0; label < static_cast<int>(classes); ++label) {
    const std::vector<SymbolWindow> windows = windows_of_class(clips, label, set.codebook);
    DiscreteHmm model = starting_model(windows, set.codebook, recipe.states, random);
    for (int iteration = 0; iteration < recipe.iterations; ++iteration) {
      DiscreteHmm counts = least_counts(recipe.states, symbols);
      for (const SymbolWindow& window : windows) add_expected_counts(model, window, counts);
      model = to_probabilities(std::move(counts));
    }
    for (int state = 0; state < recipe.states; ++state) {
      back_off(std::span(model.emissions).subspan(state * symbols, symbols), set.codebook.levels,
               recipe.back_off);
    }
    set.models.push_back(std::move(model));
  }
  return set;
}

}  // namespace earsim::host
