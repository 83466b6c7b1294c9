#include "firmware/host/network/network.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "firmware/host/signal/cfx_math.hpp"

namespace earsim::host {
namespace {

constexpr int kWeightBits = 15;
constexpr int kBiasBits = 12;
/// Of the accumulator's high word, when it sums weights times values.
constexpr int kUnitSumBits = kWeightBits + kFeatureBits - kFractionBits;
constexpr double kLargestWeight = kWordMax >> kWeightBits;
constexpr double kLargestBias = kWordMax >> kBiasBits;
constexpr int kLargestUnitValue = kWordMax >> kFeatureBits;

/// The range to which a unit's sum is limited.
std::pair<int, int> sum_limits(Activation activation) {
  if (activation == Activation::kSigmoid) return {-2, 2};
  return {activation == Activation::kRectifier ? 0 : -kLargestUnitValue, kLargestUnitValue};
}

double floating_unit(Activation activation, const double* row, std::span<const double> values) {
  const auto [low, high] = sum_limits(activation);
  const double sum = std::clamp<double>(
      std::inner_product(values.begin(), values.end(), row + 1, row[0]), low, high);
  return activation == Activation::kSigmoid ? sum / 2 * (2 - std::abs(sum / 2)) : sum;
}

Word24 fixed_unit(Activation activation, const double* row, std::span<const Word24> values) {
  Accumulator56 sum = to_accumulator(quantise(*row++, kBiasBits)) >> (kBiasBits - kUnitSumBits);
  for (const Word24 value : values) {
    sum += fractional_product(value, quantise(*row++, kWeightBits));
  }
  const auto [low, high] = sum_limits(activation);
  sum = std::clamp(sum, to_accumulator(low << kUnitSumBits), to_accumulator(high << kUnitSumBits));
  if (activation != Activation::kSigmoid) return to_word(sum << (kFeatureBits - kUnitSumBits));
  // The same word is the sum in Q21 and its half in Q22, whose square is in Q21 again.
  constexpr int kSigmoidBits = 21;
  const Word24 half = to_word(sum << (kSigmoidBits - kUnitSumBits));
  const Accumulator56 curve = to_accumulator(half) - fractional_product(half, std::abs(half));
  return to_word(curve >> (kSigmoidBits - kFeatureBits));
}

Layer read_layer(ModelReader& reader, std::string_view key, Activation activation,
                 std::size_t inputs, std::size_t units) {
  Layer layer{activation, inputs};
  for (std::size_t unit = 0; unit < units; ++unit) {
    const std::vector<double> row = reader.rows(key, 1, inputs + 1, -kLargestBias, kLargestBias);
    if (std::any_of(row.begin() + 1, row.end(),
                    [](double weight) { return std::abs(weight) > kLargestWeight; })) {
      reader.refuse(fmt::format("the chip holds weights from -{0} to {0}", kLargestWeight));
    }
    layer.rows.append_range(row);
  }
  return layer;
}

}  // namespace

std::vector<double> Layer::apply(std::span<const double> values, Arithmetic arithmetic) const {
  std::vector<double> results(units());
  const bool is_fixed = arithmetic == Arithmetic::kFixed;
  const std::vector<Word24> words =
      is_fixed ? to_words(values, kFeatureBits) : std::vector<Word24>();
  for (std::size_t unit = 0; unit < results.size(); ++unit) {
    const double* row = &rows[unit * (inputs + 1)];
    results[unit] = is_fixed ? to_real(fixed_unit(activation, row, words), kFeatureBits)
                             : floating_unit(activation, row, values);
  }
  return results;
}

ModelData Network::data() const {
  ModelData data;
  data.constants = {{"NETWORK_INPUTS", hidden.inputs},
                    {"NETWORK_HIDDEN", hidden.units()},
                    {"NETWORK_OUTPUTS", output.units()},
                    {"NETWORK_SIGMOID", hidden.activation == Activation::kSigmoid}};
  std::vector<Word24>& words = data.tables["network_weights"].words;
  for (const Layer* layer : {&hidden, &output}) {
    for (std::size_t index = 0; index < layer->rows.size(); ++index) {
      const bool is_bias = index % (layer->inputs + 1) == 0;
      words.push_back(quantise(layer->rows[index], is_bias ? kBiasBits : kWeightBits));
    }
  }
  return data;
}

void Network::write(ModelWriter& writer) const {
  writer.number("hidden", hidden.units());
  writer.rows("hidden_unit", hidden.rows, hidden.inputs + 1);
  writer.rows("output_unit", output.rows, output.inputs + 1);
}

Network read_network(ModelReader& reader, Activation activation, std::size_t inputs,
                     std::size_t outputs) {
  const int hidden = reader.whole("hidden", 1, kMaxHiddenUnits);
  return {read_layer(reader, "hidden_unit", activation, inputs, hidden),
          read_layer(reader, "output_unit", Activation::kLinear, hidden, outputs)};
}

}  // namespace earsim::host
