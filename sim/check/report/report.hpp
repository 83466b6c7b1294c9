// The result of a check, for the terminal, as JSON and as JUnit XML.
#pragma once

#include <string>
#include <vector>

#include "sim/check/check.hpp"
#include "sim/check/coverage.hpp"
#include "sim/check/ranges.hpp"
#include "sim/report/json.hpp"
#include "sim/run/result.hpp"

namespace earsim::check {

/// It refers to what it was made from, which must outlive it.
struct Report {
  const CheckRequest& request;
  const CheckResult& result;
  RunResult first_run;
  Coverage coverage;
  std::vector<Range> ranges;
};

/// A line in the style of a compiler's, then its notes, indented.
std::string finding_text(const Finding& finding, const Report& report);
/// What was run and compared.
std::string scope_text(const Report& report);
/// The findings, then the verdict and its scope.
std::string check_text(const Report& report);
/// Each buffer's range, and each stage's error.
std::string ranges_text(const Report& report);

/// That of `run` on the first recording, and more. docs/checking.md lists the keys.
Json check_json(const Report& report);
/// A failing case for each finding, and a passing one for each kind that has none.
std::string junit_xml(const Report& report);

}  // namespace earsim::check
