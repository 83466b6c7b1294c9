// A perceptron with one hidden layer, as firmware/lib/network.asm runs it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "firmware/host/model_kind.hpp"
#include "firmware/host/model_text/model_text.hpp"

namespace earsim::host {

enum class Activation : std::uint8_t {
  kLinear,
  kRectifier,
  /// u (2 - |u|), where u is half the sum, limited to +-1. It has the shape of tanh, and costs the
  /// chip one multiplication.
  kSigmoid,
};

inline constexpr int kMaxHiddenUnits = 64;

struct Layer {
  Activation activation = Activation::kLinear;
  std::size_t inputs = 0;
  std::vector<double> rows;  ///< for each unit, its bias and then a weight for each input

  std::size_t units() const { return rows.size() / (inputs + 1); }
  /// With kFixed, every value is one that a Q16 word holds.
  std::vector<double> apply(std::span<const double> values, Arithmetic arithmetic) const;
};

/// It takes features as they are: their standardisation is folded into the hidden layer. Its
/// outputs are logits.
struct Network {
  Layer hidden;
  Layer output;

  std::vector<double> apply(std::span<const double> inputs,
                            Arithmetic arithmetic = Arithmetic::kFloating) const {
    return output.apply(hidden.apply(inputs, arithmetic), arithmetic);
  }
  /// The constants and the table that network.asm expects.
  ModelData data() const;
  void write(ModelWriter& writer) const;
};

Network read_network(ModelReader& reader, Activation activation, std::size_t inputs,
                     std::size_t outputs);

}  // namespace earsim::host
