#include <nlohmann/json.hpp>

#include "sim/check/report/report.hpp"
#include "sim/report/run_report.hpp"

namespace earsim::check {
namespace {

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json integer_or_null(const std::optional<int>& value) { return value ? Json(*value) : Json(); }

Json place_json(const Place& place) { return {{"file", place.source}, {"line", place.line}}; }

Json note_json(const Note& note) {
  Json json = place_json(note.place);
  json["text"] = note.text;
  return json;
}

Json finding_json(const Finding& finding) {
  return {{"kind", kind_name(finding.kind)},
          {"file", finding.place.source},
          {"line", finding.place.line},
          {"symbol", finding.symbol},
          {"first_frame", finding.first_frame},
          {"count", finding.count},
          {"message", finding.message},
          {"audio", finding.audio},
          {"first_cycle", finding.kind == Kind::kGolden ? Json() : Json(finding.first_cycle)},
          {"expanded_from", array_of(finding.expanded_from, place_json)},
          {"notes", array_of(finding.notes, note_json)}};
}

Json share_json(const Share& share) { return {{"covered", share.covered}, {"total", share.total}}; }

Json recording_json(const Outcome& outcome) {
  return {{"path", outcome.audio.path},
          {"seconds", outcome.audio.seconds()},
          {"frames", outcome.frames},
          {"faulted", outcome.faulted}};
}

Json comparison_json(const Comparison& comparison) {
  return {{"probe", comparison.probe},
          {"file", comparison.against.empty() ? Json() : Json(comparison.against)},
          {"frames", comparison.frames},
          {"tolerance", comparison.tolerance},
          {"worst_difference", comparison.worst}};
}

Json range_json(const Range& range) {
  return {{"symbol", range.symbol->name},
          {"words", range.symbol->words},
          {"fraction_bits", integer_or_null(range.symbol->fraction_bits)},
          {"peak", range.peak},
          {"headroom_bits", range.headroom_bits},
          {"suggested_fraction_bits", integer_or_null(range.suggested_fraction_bits)}};
}

Json stage_json(const StageError& stage) {
  return {{"probe", stage.probe},
          {"frames", stage.frames},
          {"error_db", json_or_null(stage.decibels())},
          {"worst_difference", stage.worst}};
}

}  // namespace

Json check_json(const Report& report) {
  const Verdicts& verdicts = report.result.verdicts;
  const Jitter& jitter = report.request.simulation.jitter;
  Json json = run_json(report.first_run);
  json["findings"] = array_of(verdicts.findings, finding_json);
  json["recordings"] = array_of(report.result.outcomes, recording_json);
  json["coverage"] = {{"instructions", share_json(report.coverage.instructions)},
                      {"branches", share_json(report.coverage.branches)},
                      {"steps", share_json(report.coverage.steps)},
                      {"not_run", report.coverage.routines_not_run}};
  json["golden"] = array_of(verdicts.comparisons, comparison_json);
  json["ranges"] = array_of(report.ranges, range_json);
  json["stages"] = array_of(verdicts.stage_errors, stage_json);
  json["jitter"] = {{"seed", jitter.seed},
                    {"hear_cycles", jitter.hear_cycles},
                    {"interrupt_cycles", jitter.interrupt_cycles}};
  return json;
}

}  // namespace earsim::check
