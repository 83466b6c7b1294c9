#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/check/report/report.hpp"
#include "sim/html/markup.hpp"

namespace earsim::check {
namespace {

/// Why a kind was not checked; empty if it was.
std::string_view reason_to_skip(Kind kind, const Report& report) {
  if (kind == Kind::kGolden && report.result.verdicts.comparisons.empty()) return "no reference";
  if (kind == Kind::kDeadline && !report.first_run.design.framing.has_frames()) return "no frames";
  return "";
}

Markup failing_case(const Finding& finding, const std::string& group, const Report& report) {
  const std::string_view kind = kind_name(finding.kind);
  const Place& call = finding.expanded_from.empty() ? finding.place : finding.expanded_from.back();
  return element("testcase",
                 {{"classname", group},
                  {"name", fmt::format("{} {} at {}", kind, finding.symbol, call.text())},
                  {"file", finding.place.source},
                  {"line", std::to_string(finding.place.line)}},
                 element("failure", {{"type", kind}, {"message", finding.message}},
                         finding_text(finding, report)));
}

}  // namespace

std::string junit_xml(const Report& report) {
  const std::vector<Finding>& findings = report.result.verdicts.findings;
  const std::string& name = report.first_run.design.firmware.name();
  Markup cases = "\n";
  std::size_t tests = findings.size();
  std::size_t skipped = 0;
  for (const Finding& finding : findings) cases += failing_case(finding, name, report) + "\n";
  for (std::size_t index = 0; index < kKindNames.size(); ++index) {
    const auto kind = static_cast<Kind>(index);
    if (std::ranges::contains(findings, kind, &Finding::kind)) continue;
    const std::string_view reason = reason_to_skip(kind, report);
    ++tests;
    skipped += reason.empty() ? 0 : 1;
    cases += element("testcase", {{"classname", name}, {"name", kind_name(kind)}},
                     reason.empty() ? Markup() : element("skipped", {{"message", reason}})) +
             "\n";
  }
  const Markup suite = element("testsuite",
                               {{"name", "earsim check " + name},
                                {"tests", std::to_string(tests)},
                                {"failures", std::to_string(findings.size())},
                                {"errors", "0"},
                                {"skipped", std::to_string(skipped)}},
                               cases + tag("system-out", scope_text(report)));
  // Sources need not be UTF-8, but XML must be; the JSON library replaces what is not.
  const auto xml = Json::parse(json_text(tag("testsuites", suite).source())).get<std::string>();
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml + '\n';
}

}  // namespace earsim::check
