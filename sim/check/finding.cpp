#include "sim/check/finding.hpp"

#include <algorithm>

namespace earsim::check {

void add_finding(std::vector<Finding>& findings, const Finding& finding) {
  const auto same = std::ranges::find_if(findings, [&](const Finding& other) {
    return other.kind == finding.kind && other.place == finding.place &&
           other.symbol == finding.symbol && other.expanded_from == finding.expanded_from;
  });
  if (same == findings.end()) {
    findings.push_back(finding);
  } else {
    same->count += finding.count;
  }
}

}  // namespace earsim::check
