// Which lines, branches and functions of the source ran.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/check/program_map.hpp"
#include "sim/check/watch/checker.hpp"

namespace earsim::check {

struct Share {
  std::uint64_t covered = 0;
  std::uint64_t total = 0;

  void add(std::uint64_t count) {
    covered += count > 0 ? 1 : 0;
    ++total;
  }
};

/// A conditional jump or break. Each expansion of a macro has its own.
struct BranchCounts {
  int line = 0;
  std::uint64_t taken = 0;
  std::uint64_t passed = 0;
};

/// Of a function or a chain.
struct RoutineCounts {
  std::string name;
  int line = 0;
  std::uint64_t entries = 0;
};

struct FileCoverage {
  std::map<int, std::uint64_t> lines;  ///< a macro's call counts as its busiest instruction
  std::vector<BranchCounts> branches;
  std::vector<RoutineCounts> routines;
};

struct Coverage {
  std::map<std::string, FileCoverage> files;
  Share instructions;
  Share branches;  ///< each has two directions
  Share steps;     ///< of chains
  std::vector<std::string> routines_not_run;
};

Coverage coverage_of(const ProgramMap& map, const Measurements& measurements);

/// A tracefile for genhtml. It needs the sources on disk, so any built-in ones are written below
/// `folder_for_built_ins`.
std::string lcov_text(const Coverage& coverage, const std::string& folder_for_built_ins);

}  // namespace earsim::check
