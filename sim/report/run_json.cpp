#include <nlohmann/json.hpp>

#include "sim/host/hash.hpp"
#include "sim/power/area.hpp"
#include "sim/report/power_report.hpp"
#include "sim/report/run_report.hpp"

namespace earsim {
namespace {

Json only_if(bool applies, Json value) { return applies ? std::move(value) : Json(); }

Json stalls_json(const Stalls& stalls) {
  Json json;
  for (std::size_t cause = 0; cause < stalls.size(); ++cause) {
    json[std::string(kStallCauses[cause])] = stalls[cause];
  }
  return json;
}

void add_core_json(const RunResult& result, const CoreResult& core, Json& json) {
  const bool has_frames = result.frame_cycles > 0;
  for (const FunctionResult& function : core.functions) {
    const CycleFigures& cycles = function.cycles;
    json["functions"].push_back(
        {{"name", function.name},
         {"core", core.name},
         {"basis", basis_name(function.basis)},
         {"cycles_per_frame", per_frame_json(cycles, result)},
         {"cycles_per_second", cycles.per_second},
         {"published", json_or_null(function.published)},
         {"cycles_in_busiest_frame", only_if(has_frames, cycles.in_busiest)},
         {"stalls", stalls_json(function.stalls)},
         {"mw", 1e3 * function.watts},
         {"nj_per_frame", only_if(has_frames, 1e9 * function.watts * result.unit_seconds())}});
  }
  json["cores"][core.name] = {
      {"cycles_per_frame", only_if(has_frames, core.cycles.mean)},
      {"cycles_per_second", core.cycles.per_second},
      {"load", core.load()},
      {"published", json_or_null(core.published)},
      {"stalls", stalls_json(core.stalls)},
      {"mw", 1e3 * core.watts},
      {"busy_mw", only_if(core.load() > 0, 1e3 * core.watts / core.load())}};
}

Json phase_json(const Phase& phase) {
  return {{"frames", phase.frames},
          {"cycles", phase.counters.system.cycles},
          {"cfx_busy", phase.cfx_busy()},
          {"hear_busy", phase.hear_busy()}};
}

Json deadline_json(const RunResult& result) {
  const Deadlines& deadlines = result.outcome.deadlines;
  const bool checked = result.frame_cycles > 0 && !result.outcome.faulted;
  return {{"checked", checked},
          {"misses", only_if(checked || deadlines.misses() > 0, deadlines.misses())},
          {"late_frames", only_if(result.frame_cycles > 0, deadlines.late_frames)},
          {"overruns", deadlines.overruns},
          {"underruns", deadlines.underruns},
          {"worst_slack_cycles", only_if(deadlines.has_slack, deadlines.worst_slack)},
          {"worst_frame", only_if(deadlines.has_slack, deadlines.worst_frame)}};
}

Json memory_json(const MemoryWords& used) {
  return {{"data_words", used.x + used.y + used.shared},
          {"program_words", used.program},
          {"x_words", used.x},
          {"y_words", used.y},
          {"shared_words", used.shared}};
}

Json latency_json(const std::optional<Latency>& latency) {
  if (!latency) return nullptr;
  return {{"to", latency->to_decision ? "decision" : "frame_done"},
          {"mean_seconds", latency->mean_seconds},
          {"worst_seconds", latency->worst_seconds}};
}

Json area_json(const Area& area) {
  return {{"total", area.total()},   {"basis", basis_name(Basis::kAssumed)},
          {"cfx", area.cfx},         {"hear", area.hear},
          {"memory", area.memory()}, {"system", area.system},
          {"analog", area.analog}};
}

/// Of the words that are loaded: it changes with the code and the model, but not with a comment.
std::string image_hash(const Image& image) {
  std::string bytes;
  for (const auto& [space, address, words] : image.segments) {
    bytes += std::to_string(static_cast<int>(space)) + ':' + std::to_string(address) + ':';
    bytes.append(reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]);
  }
  return content_hash(bytes);
}

}  // namespace

Json per_frame_json(const CycleFigures& cycles, const RunResult& result) {
  return only_if(result.frame_cycles > 0,
                 {{"min", cycles.min}, {"mean", cycles.mean}, {"max", cycles.max}});
}

Json run_json(const RunResult& result) {
  const Design& design = result.design;
  const Outcome& outcome = result.outcome;
  const bool has_frames = result.frame_cycles > 0;
  Json json = {{"schema", kJsonSchema},
               {"version", EARSIM_VERSION},
               {"firmware", design.firmware.name()},
               {"image_hash", image_hash(result.image)},
               {"platform", design.platform.name},
               {"model", only_if(design.model != nullptr, design.model_path)},
               {"audio_seconds", outcome.audio.seconds()},
               {"frames", only_if(has_frames, outcome.frames)},
               {"frame_cycles", only_if(has_frames, result.frame_cycles)},
               {"frame_seconds", only_if(has_frames, result.unit_seconds())},
               {"input",
                {{"path", outcome.audio.path},
                 {"level_db_spl", json_or_null(result.level_db_spl)},
                 {"peak_db_spl", json_or_null(result.peak_db_spl)},
                 {"clipped_samples", outcome.audio.clipped}}},
               {"output", {{"level_db_spl", json_or_null(result.output_db_spl)}}},
               {"functions", Json::array()}};
  add_core_json(result, result.cfx, json);
  add_core_json(result, result.hear, json);
  json["cores"]["cfx"]["instructions"] = result.instructions;
  json["phases"] = {{"start", phase_json(outcome.start)},
                    {"steady", phase_json(outcome.steady)},
                    {"drain", phase_json(outcome.drain)}};
  json["deadline"] = deadline_json(result);
  json["busiest_frame"] = only_if(outcome.steady.frames > 0, outcome.busiest_frame);
  json["overlap"] = result.overlap;
  json["latency"] = latency_json(result.latency);
  json["memory"] = memory_json(result.image.used);
  json["power"] = power_json(result);
  json["battery"] = battery_json(result.power.battery);
  json["area"] = area_json(chip_area(design.settings));
  json["segments"] = Json::array();
  for (const auto& [start, end, label] : result.segments) {
    json["segments"].push_back({{"start", start}, {"end", end}, {"label", label}});
  }
  for (const auto& [name, spans] : result.flags) {
    Json& list = json["flags"][name] = Json::array();
    for (const LabelledSpan& span : spans)
      list.push_back({{"start", span.start}, {"end", span.end}});
  }
  json["failure"] = only_if(outcome.failed(), outcome.failure);
  json["warnings"] = outcome.warnings;
  for (const Setting& setting : design.settings.all()) {
    json["settings"][setting.declaration.key] = setting.text();
  }
  return json;
}

}  // namespace earsim
