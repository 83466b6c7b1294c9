#include "firmware/host/network/back_propagation.hpp"

#include <algorithm>
#include <cmath>

#include "firmware/host/training/random.hpp"

namespace earsim::host {
namespace {

/// It falls in a straight line to 0 over the fit.
constexpr double kFirstLearningRate = 0.02;
constexpr double kMomentum = 0.9;
constexpr double kSquareMomentum = 0.99;
/// Keeps a feature that hardly varies from getting weights that the chip cannot hold.
constexpr double kLeastDeviation = 0.05;

/// A layer in training. Its last input is always 1, and carries the biases. Weights are stored
/// input by input, so that the inner loops run over the units and vectorise.
class LearningLayer {
 public:
  LearningLayer(std::size_t inputs, std::size_t units, Random& random)
      : values(inputs + 1, 1), sums(units), errors(units), weights_((inputs + 1) * units) {
    gradient_ = momentum_ = square_ = weights_;
    for (std::size_t index = 0; index < inputs * units; ++index) {
      weights_[index] = random.normal() / std::sqrt(inputs);
    }
  }

  void forward() {
    std::ranges::fill(sums, 0);
    const float* weight = weights_.data();
    for (const float value : values) {
      for (float& sum : sums) sum += value * *weight++;
    }
  }

  void gather_gradient() {
    float* gradient = gradient_.data();
    for (const float value : values) {
      for (const float error : errors) *gradient++ += value * error;
    }
  }

  float error_of_input(std::size_t input) const {
    const float* weight = &weights_[input * errors.size()];
    float total = 0;
    for (const float error : errors) total += error * *weight++;
    return total;
  }

  void descend(const NetworkRecipe& recipe, int step) {
    const double rate = kFirstLearningRate * (recipe.steps - step) / recipe.steps;
    const double square_bias = 1 - std::pow(kSquareMomentum, step + 1);
    for (std::size_t index = 0; index < weights_.size(); ++index) {
      const double decay = index + sums.size() < weights_.size() ? recipe.weight_decay : 0;
      const double slope = gradient_[index] / recipe.batch + decay * weights_[index];
      momentum_[index] = kMomentum * momentum_[index] + (1 - kMomentum) * slope;
      square_[index] = kSquareMomentum * square_[index] + (1 - kSquareMomentum) * slope * slope;
      weights_[index] -= rate * momentum_[index] / (std::sqrt(square_[index] / square_bias) + 1e-8);
      // The weights of a dead unit decay into denormal numbers, which are very slow.
      if (std::abs(weights_[index]) < 1e-10F) weights_[index] = momentum_[index] = 0;
      gradient_[index] = 0;
    }
  }

  Layer finished(Activation activation) const {
    Layer layer{activation, values.size() - 1};
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      layer.rows.push_back(weights_[layer.inputs * sums.size() + unit]);
      for (std::size_t input = 0; input < layer.inputs; ++input) {
        layer.rows.push_back(weights_[input * sums.size() + unit]);
      }
    }
    return layer;
  }

  std::vector<float> values;
  std::vector<float> sums;
  std::vector<float> errors;  ///< the loss's derivative by each sum

 private:
  std::vector<float> weights_;
  std::vector<float> gradient_;
  std::vector<float> momentum_;
  std::vector<float> square_;
};

/// Brings each input to mean 0 and variance 1.
class Standardiser {
 public:
  Standardiser(std::span<const Example> examples, double total_weight)
      : means_(examples.front().inputs.size()), scales_(means_.size()) {
    std::vector<double> squares(means_.size());
    for (const Example& example : examples) {
      for (std::size_t input = 0; input < means_.size(); ++input) {
        const double share = example.inputs[input] * example.weight / total_weight;
        means_[input] += share;
        squares[input] += share * example.inputs[input];
      }
    }
    for (std::size_t input = 0; input < means_.size(); ++input) {
      const double variance = squares[input] - means_[input] * means_[input];
      scales_[input] = 1 / std::sqrt(std::max(variance, kLeastDeviation * kLeastDeviation));
    }
  }

  void apply(std::span<const double> inputs, std::span<float> values) const {
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      values[input] = (inputs[input] - means_[input]) * scales_[input];
    }
  }

  Layer folded_into(Layer layer) const {
    for (std::size_t bias = 0; bias < layer.rows.size(); bias += layer.inputs + 1) {
      for (std::size_t input = 0; input < layer.inputs; ++input) {
        layer.rows[bias + 1 + input] *= scales_[input];
        layer.rows[bias] -= layer.rows[bias + 1 + input] * means_[input];
      }
    }
    return layer;
  }

 private:
  std::vector<double> means_;
  std::vector<double> scales_;
};

struct Response {
  float value;
  float slope;
};

Response respond(Activation activation, float sum) {
  if (activation == Activation::kRectifier) return {std::max(sum, 0.0F), sum > 0 ? 1.0F : 0.0F};
  const float half = std::clamp(sum / 2, -1.0F, 1.0F);
  return {half * (2 - std::abs(half)), 1 - std::abs(half)};
}

void find_output_errors(LearningLayer& output, std::span<const double> targets,
                        std::size_t exclusive) {
  const float largest = *std::max_element(output.sums.begin(), output.sums.begin() + exclusive);
  float total = 0;
  for (std::size_t unit = 0; unit < exclusive; ++unit) {
    total += output.errors[unit] = std::exp(output.sums[unit] - largest);
  }
  for (std::size_t unit = 0; unit < targets.size(); ++unit) {
    const float probability =
        unit < exclusive ? output.errors[unit] / total : 1 / (1 + std::exp(-output.sums[unit]));
    output.errors[unit] = targets[unit] == kNoTarget ? 0 : probability - targets[unit];
  }
}

void propagate(LearningLayer& hidden, LearningLayer& output, std::span<const double> targets,
               const NetworkRecipe& recipe) {
  hidden.forward();
  for (std::size_t unit = 0; unit < hidden.sums.size(); ++unit) {
    const Response response = respond(recipe.activation, hidden.sums[unit]);
    output.values[unit] = response.value;
    hidden.errors[unit] = response.slope;
  }
  output.forward();
  find_output_errors(output, targets, recipe.exclusive_outputs);
  for (std::size_t unit = 0; unit < hidden.sums.size(); ++unit) {
    hidden.errors[unit] *= output.error_of_input(unit);
  }
  output.gather_gradient();
  hidden.gather_gradient();
}

}  // namespace

Network fit_network(std::span<const Example> examples, const NetworkRecipe& recipe) {
  std::vector<double> running_weights;
  running_weights.reserve(examples.size());
  double total_weight = 0;
  for (const Example& example : examples) running_weights.push_back(total_weight += example.weight);
  const Standardiser standardiser(examples, total_weight);

  Random random(recipe.seed);
  LearningLayer hidden(examples.front().inputs.size(), recipe.hidden, random);
  LearningLayer output(recipe.hidden, examples.front().targets.size(), random);
  for (int step = 0; step < recipe.steps; ++step) {
    for (int drawn = 0; drawn < recipe.batch; ++drawn) {
      const auto found = std::upper_bound(running_weights.begin(), running_weights.end() - 1,
                                          random.uniform(0, total_weight));
      const Example& example = examples[found - running_weights.begin()];
      standardiser.apply(example.inputs, hidden.values);
      propagate(hidden, output, example.targets, recipe);
    }
    hidden.descend(recipe, step);
    output.descend(recipe, step);
  }
  return {standardiser.folded_into(hidden.finished(recipe.activation)),
          output.finished(Activation::kLinear)};
}

}  // namespace earsim::host
