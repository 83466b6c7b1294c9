// Runs unit tests of routines, each on a whole chip fresh from reset.
#pragma once

#include <string>
#include <vector>

#include "sim/routine/test_file.hpp"

namespace earsim::routine {

struct TestResult {
  Cycles cycles = 0;                  ///< from the routine's first instruction through its return
  std::vector<std::string> failures;  ///< a line each, with its place
};

/// A result for each of the file's tests.
std::vector<TestResult> run_tests(const TestFile& file, int workers);

}  // namespace earsim::routine
