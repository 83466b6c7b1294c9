#include "sim/check/watch/log.hpp"

namespace earsim::check {

Finding& Log::open(Kind kind, Code code) {
  Finding& finding = findings_.emplace_back(Finding{.kind = kind,
                                                    .place = map_.place(code),
                                                    .symbol = map_.routine(code),
                                                    .first_frame = frame,
                                                    .first_cycle = cycle});
  if (const SourceLine* line = map_.line(code)) finding.expanded_from = line->expanded_from;
  return finding;
}

void Log::note(Finding& finding, Code code, std::string text) const {
  finding.notes.push_back({map_.place(code), std::move(text)});
  const SourceLine* line = map_.line(code);
  if (line == nullptr) return;
  for (const Place& call : line->expanded_from) {
    finding.notes.push_back({call, "in the macro called here"});
  }
}

std::vector<Finding> Log::findings() const {
  std::vector<Finding> grouped;
  for (const Finding& finding : findings_) add_finding(grouped, finding);
  return grouped;
}

}  // namespace earsim::check
