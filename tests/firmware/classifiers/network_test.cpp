#include "firmware/host/network/back_propagation.hpp"
#include "firmware/host/signal/cfx_math.hpp"
#include "sounds.hpp"
#include "support/catch.hpp"

namespace earsim::test::sounds {

using Catch::Matchers::WithinAbs;
using host::Activation;
using host::Arithmetic;

TEST_CASE("A network's output is the one worked out by hand", "[network]") {
  const auto arithmetic = GENERATE(Arithmetic::kFloating, Arithmetic::kFixed);
  host::Network network{{Activation::kSigmoid, 2, {0.5, 1, -0.5, -9, 1, 1}},
                        {Activation::kLinear, 2, {1, 2, 3}}};
  const std::vector<double> inputs = {1, 1};
  // The sums are 1 and -7, which the sigmoid makes 0.75 and -1.
  CHECK(network.apply(inputs, arithmetic) == std::vector{1 + 2 * 0.75 - 3});
  network.hidden.activation = Activation::kRectifier;
  CHECK(network.apply(inputs, arithmetic) == std::vector{3.0});
  CHECK(network.apply(std::vector{120.0, -120.0}, arithmetic) == std::vector{127.0});
}

TEST_CASE("Back-propagation learns exclusive or, from inputs that are off centre", "[network]") {
  const std::vector<std::vector<double>> inputs = {{20, -3}, {20, -2}, {30, -3}, {30, -2}};
  const std::vector<std::vector<double>> targets = {{1, 0}, {0, 1}, {0, 1}, {1, 0}};
  std::vector<host::Example> examples(inputs.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    examples[index] = {inputs[index], targets[index]};
  }
  const host::Network network = host::fit_network(
      examples, {.activation = GENERATE(Activation::kSigmoid, Activation::kRectifier),
                 .hidden = 12,
                 .exclusive_outputs = GENERATE(0, 2),
                 .weight_decay = 1e-4});
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const auto logits = network.apply(inputs[index]);
    CHECK((logits[1] - logits[0]) * (targets[index][1] - targets[index][0]) > 3);
    CHECK_THAT(network.apply(inputs[index], Arithmetic::kFixed)[0], WithinAbs(logits[0], 0.01));
  }
}

TEST_CASE("Examples count by their weights", "[network]") {
  const std::vector<double> input = {1};
  const std::vector<double> yes = {1};
  const std::vector<double> no = {0};
  const std::vector<host::Example> examples = {{input, yes, 3}, {input, no, 1}};
  CHECK_THAT(host::fit_network(examples, {}).apply(input)[0], WithinAbs(std::log(3.0), 0.1));
}

TEST_CASE("The chip's ratio works at any scale, and stays below 1", "[network]") {
  CHECK(host::fixed_ratio(1, 4) == quantise(0.25));
  CHECK(host::fixed_ratio(-(3LL << 50), 1LL << 52) == quantise(-0.75));
  CHECK(host::fixed_ratio(9, 2) >= kWordMax - 1);
  CHECK(host::fixed_ratio(0, 1) == 0);
}

}  // namespace earsim::test::sounds
