#include "isa/hear/chain.hpp"

#include <set>

#include "isa/hear/vectors.hpp"
#include "isa/memory_map.hpp"
#include "sim/config/chip_settings.hpp"
#include "sim/config/platform.hpp"
#include "support/catch.hpp"

namespace earsim::hear::test {
namespace {

Step step_of(std::string_view name, Settings settings) {
  std::vector<Argument> arguments;
  for (const auto& [key, value] : settings) arguments.push_back({key, value, {}});
  for (const Parameter& parameter : find_function(name)->parameters) {
    if (parameter.words != nullptr) arguments.push_back({parameter.name, kSharedBase, {}});
  }
  return make_step(name, arguments, {});
}

/// A legal step whose parameters are arbitrary, but small enough to run quickly.
Step arbitrary_step(const Function& function, std::uint64_t& seed) {
  while (true) {
    Words words = {function_code(function) << 16 | static_cast<int>(function.parameters.size())};
    for (const Parameter& parameter : function.parameters) {
      const Word24 random = noise(1, ++seed)[0];
      const int choices = std::min(parameter.most - parameter.least + 1, 300);
      const bool left_out = parameter.words != nullptr && parameter.fallback && random < 0;
      if (parameter.kind == Parameter::Kind::kPowerOfTwo) {
        words.push_back(parameter.least << std::abs(random) % 7);
      } else if (parameter.most == kWordMax) {
        words.push_back(random);
      } else {
        words.push_back(left_out ? kAbsent : parameter.least + std::abs(random) % choices);
      }
    }
    const Step step = decode(words);
    if (step.kind == Step::Kind::kFunction) return step;
  }
}

/// What the step writes, and its saturations, when all other memory holds `background`.
Words outcome(const Step& step, std::uint64_t seed, Word24 background) {
  constexpr int kGuard = 16;
  std::array<Words, kAddressFields> inputs;
  std::array<Words, kAddressFields> outputs;
  Buffers buffers;
  for (const Operand& operand : operands(step)) {
    Words& input = inputs[operand.field];
    const bool small = operand.field == kInputExponent && seed % 4 != 0;
    input =
        noise(static_cast<int>(operand.words), seed + operand.field, small ? 3 : 24 - seed % 20);
    input.insert(input.begin(), kGuard, background);
    input.insert(input.end(), kGuard, background);
    outputs[operand.field].assign(input.size(), background);
    if (operand.read) buffers.read[operand.field] = input.data() + kGuard;
    if (operand.written) buffers.write[operand.field] = outputs[operand.field].data() + kGuard;
  }
  Words result = {run(step, buffers)};
  for (const Operand& operand : operands(step)) {
    if (!operand.written) continue;
    const Words& output = outputs[operand.field];
    result.insert(result.end(), output.begin() + kGuard, output.end() - kGuard);
    REQUIRE(std::count(output.begin(), output.begin() + kGuard, background) +
                std::count(output.end() - kGuard, output.end(), background) ==
            2 * kGuard);
  }
  return result;
}

Costs default_costs() {
  earsim::Settings settings = chip_settings();
  load_platform(kDefaultPlatform, settings);
  Costs costs;
  for (const Coefficient& coefficient : coefficients()) {
    costs.*coefficient.member = settings.number("hear.cost." + std::string(coefficient.key));
  }
  return costs;
}

}  // namespace

TEST_CASE("Every function's step decodes to what was encoded", "[hear]") {
  std::uint64_t seed = 0;
  std::set<std::string_view> names;
  for (const Function& function : functions()) {
    CAPTURE(function.name);
    CHECK(names.insert(function.name).second);
    std::set<Field> fields;
    for (const Parameter& parameter : function.parameters) fields.insert(parameter.field);
    CHECK(fields.size() == function.parameters.size());

    const Step step = arbitrary_step(function, seed);
    const Words words = encode(step);
    CHECK(std::ssize(words) == step.words);
    CHECK(step.words <= kMaxStepWords);
    CHECK(decode(words).function == &function);
    CHECK(decode(words).fields == step.fields);
    CHECK(decode(std::span(words).first(words.size() - 1)).kind == Step::Kind::kIllegal);
  }
  for (const std::optional<int> interrupt : {std::optional<int>(), {0}, {3}}) {
    const Step end = decode(Words{encode_end(interrupt)});
    CHECK(end.kind == Step::Kind::kEnd);
    CHECK(end.interrupt == interrupt);
  }
}

TEST_CASE("Kernels keep within their operands, fill them, and give these bits on every host",
          "[hear]") {
  std::uint64_t seed = 0;
  std::uint64_t checksum = 0;
  for (const Function& function : functions()) {
    for (int trial = 0; trial < 20; ++trial) {
      const Step step = arbitrary_step(function, seed);
      CAPTURE(function.name, encode(step));
      const Words result = outcome(step, seed, 0x1000000);
      REQUIRE(result == outcome(step, seed, -0x2000000));
      REQUIRE(std::ranges::all_of(result, fits_word));
      for (const Word24 word : result) checksum = checksum * 1000003 + word;
    }
  }
  // A record of today's arithmetic, whose accuracy the other tests judge. A new function changes
  // it.
  CHECK(checksum == 0xDEECF0CA5A644884U);
}

TEST_CASE("An illegal step says why", "[hear]") {
  const auto reason = [](const Words& words) {
    const Step step = decode(words);
    REQUIRE(step.kind == Step::Kind::kIllegal);
    return illegal_reason(step);
  };
  for (const Word24 word : {0, -1, kWordMax, encode_end(3) + 1}) {
    CHECK_THAT(reason(Words(kMaxStepWords, word)), ContainsText("neither a HEAR function"));
  }
  CHECK_THAT(reason({}), ContainsText("past the end"));
  Words words = encode(step_of("fft", {{"size", 128}}));
  words[3] = 100;
  CHECK(reason(words) == "'size' of fft is 100; it must be a power of two from 16 to 1024");
  words[1] = 0;
  CHECK_THAT(reason(words), ContainsText("'input' of fft is 0x0; HEAR reaches only shared RAM"));
}

TEST_CASE("Wrong parameters and operands are refused by name", "[hear]") {
  CHECK_THROWS_WITH(Routine("windw", {}), ContainsText("did you mean 'window'"));
  CHECK_THROWS_WITH(Routine("fft", {{"sise", 16}}), ContainsText("did you mean 'size'"));
  CHECK_THROWS_WITH(Routine("fft", {}), ContainsText("fft needs 'size'"));
  CHECK_THROWS_WITH(Routine("fft", {{"size", 16}, {"size", 16}}), ContainsText("given twice"));
  CHECK_THROWS_WITH(Routine("fft", {{"size", 2048}}), ContainsText("from 16 to 1024"));
  CHECK_THROWS_WITH(Routine("synthesise", {{"size", 16}, {"length", 8}, {"hop", 8}}),
                    ContainsText("'hop' must be less than 'length'"));
  const Routine copy("copy", {{"count", 2}});
  const Words fixed(2);
  CHECK_THROWS_WITH(copy.run({{"input", fixed}}), ContainsText("'output' of copy is missing"));
  CHECK_THROWS_WITH(copy.run({{"input", fixed}, {"output", fixed}}), ContainsText("is const"));
  CHECK_THROWS_WITH(copy.run({{"input", 1}}), ContainsText("is too short"));
}

TEST_CASE("The default platform's costs are fitted to Table 1, and grow with size", "[hear]") {
  const auto cost = [costs = default_costs()](std::string_view name, Settings settings) {
    return cycles(step_of(name, settings), costs);
  };
  CHECK(cost("window", {{"count", 128}}) == 133);
  CHECK(cost("fft", {{"size", 128}}) == 521);
  CHECK(cost("magnitude", {{"count", 64}}) == 888);
  CHECK(cost("log", {{"count", 18}}) == 151);
  CHECK(cost("matrix", {{"rows", 4}, {"columns", 18}}) == 104);

  CHECK(cost("window", {{"count", 256}}) == 5 + 256);
  CHECK(cost("fft", {{"size", 256}}) == 9 + 2 * 64 * 7 + 2 * 128);
  CHECK(cost("magnitude", {{"count", 3}}) == 50);
  CHECK(cost("matrix", {{"rows", 8}, {"columns", 18}}) == 8 + 8 * (6 + 18));
}

TEST_CASE("Lanes never cost cycles, and only the FFT beats a multiply a cycle", "[hear]") {
  const Costs one_lane = default_costs();
  Costs four_lanes = one_lane;
  four_lanes.lanes = 4;
  std::uint64_t seed = 0;
  for (const Function& function : functions()) {
    const Step step = arbitrary_step(function, seed);
    CAPTURE(function.name, encode(step));
    CHECK(cycles(step, four_lanes) <= cycles(step, one_lane));
    CHECK(4 * cycles(step, four_lanes) > cycles(step, one_lane));
    if (function.find_parameter("size") == nullptr) {
      CHECK(events(step).multiplies < cycles(step, one_lane));
    }
    CHECK(events(step).writes > 0);
  }
  CHECK(cycles(step_of("window", {{"count", 128}}), four_lanes) == 5 + 32);
}

}  // namespace earsim::hear::test
