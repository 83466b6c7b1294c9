// A file of unit tests for a firmware's routines. docs/unit-tests.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/config.hpp"
#include "sim/run/design.hpp"

namespace earsim::routine {

inline constexpr std::string_view kTestFileSuffix = ".test.yaml";

/// A register or a word of memory, and a value to put there or to find there.
struct Cell {
  std::string name;  ///< such as "a0" or "delay[3]"
  Place place;
  std::optional<int> register_index;
  Space space = Space::kX;
  Address address = 0;
  std::int64_t value = 0;            ///< of an accumulator, all 56 bits
  std::optional<int> fraction_bits;  ///< of a word, if the file gave the value as a real
};

struct RoutineTest {
  std::string name;
  Place place;
  std::vector<Address> calls;  ///< the last is the routine under test; the others set up
  std::vector<Cell> given;
  std::vector<Cell> expected;
  double tolerance = 0;  ///< in the last place of a word
  std::optional<Cycles> max_cycles;
};

struct TestFile {
  ChipConfig config;
  Image image;
  std::vector<RoutineTest> tests;
};

/// Assembles the firmware of `request` with the file's settings; those of `request` win. Throws
/// InputError.
TestFile load_test_file(const std::string& path, DesignRequest request);

}  // namespace earsim::routine
