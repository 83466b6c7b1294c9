#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sim/config/chip_settings.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/power_report.hpp"
#include "sim/report/run_report.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

constexpr std::size_t kMostSegmentsShown = 30;

std::string shown_path(const std::string& path) {
  if (path == kDemoAudioPath) return "the built-in demo, a synthetic scene";
  if (!is_built_in(path)) return path;
  return std::filesystem::path(path).filename().string() + " (built in)";
}

std::string segments_text(const RunResult& result) {
  if (result.segments.empty())
    return result.design.labels.empty() ? "" : "\nHeard\n  no decision\n";
  const std::size_t shown = std::min(result.segments.size(), kMostSegmentsShown);
  TextTable table("rrl", {"from", "to", "class"});
  for (std::size_t index = 0; index < shown; ++index) {
    const auto& [start, end, label] = result.segments[index];
    table.add({fmt::format("{:.2f} s", start), fmt::format("{:.2f} s", end), label});
  }
  const std::size_t others = result.segments.size() - shown;
  return fmt::format(
      "\nHeard\n{}{}", table.text(),
      others == 0 ? "" : fmt::format("  and {} more; --labels-out writes them all\n", others));
}

std::string flags_text(const RunResult& result) {
  std::string text;
  for (const auto& [name, spans] : result.flags) {
    std::vector<std::string> times;
    double seconds = 0;
    for (const LabelledSpan& span : spans) {
      times.push_back(fmt::format("{:.2f} to {:.2f} s", span.start, span.end));
      seconds += span.end - span.start;
    }
    text += spans.empty()
                ? fmt::format("  {}: never\n", name)
                : fmt::format("  {}: for {:.2f} s, from {}\n", name, seconds, first_few(times));
  }
  return text.empty() ? "" : "\n" + text;
}

void add_core_rows(const RunResult& result, const CoreResult& core, TextTable& table) {
  const std::string title = core.title();
  if (core.functions.empty()) {
    table.add({title, "idle"});
    return;
  }
  const auto add = [&](const std::string& name, const CycleFigures& cycles,
                       const std::optional<double>& published, std::string_view basis) {
    const std::string load = percent(cycles.per_second / core.clock_hz);
    const std::string owner = name == core.functions.front().name ? title : "";
    if (result.frame_cycles == 0) {
      table.add({owner, name, "", grouped(cycles.per_second), "", load, std::string(basis)});
      return;
    }
    table.add({owner, name, grouped(cycles.min), grouped(cycles.mean), grouped(cycles.max), load,
               std::string(basis), published ? grouped(*published) : "",
               published ? signed_percent(cycles.mean / *published - 1) : ""});
  };
  for (const FunctionResult& function : core.functions) {
    add(function.name, function.cycles, function.published, basis_name(function.basis));
  }
  add("total", core.cycles, core.published, "");
}

std::string phases_text(const RunResult& result) {
  const Outcome& outcome = result.outcome;
  if (!outcome.settled) return "over the whole run, boot included: it has no steady state";
  const std::string steady =
      result.frame_cycles > 0 ? counted(outcome.steady.frames, "steady frame") : "the steady state";
  return fmt::format("over {}; boot and fill took {} CFX cycles, the drain {}", steady,
                     grouped(outcome.start.cfx_busy()), grouped(outcome.drain.cfx_busy()));
}

bool compares_cycles(const RunResult& result) {
  return result.frame_cycles > 0 && (result.cfx.published || result.hear.published);
}

std::string latency_text(const Latency& latency) {
  return fmt::format("{:.2f} ms at worst and {:.2f} on average, from a frame's last sample to {}",
                     1e3 * latency.worst_seconds, 1e3 * latency.mean_seconds,
                     latency.to_decision ? "the decision" : "the end of its work");
}

}  // namespace

TextTable inputs_table(const RunResult& result) {
  const Design& design = result.design;
  const Outcome& outcome = result.outcome;
  TextTable table("ll");
  if (design.model != nullptr) table.add({"model", shown_path(design.model_path)});
  std::string length = fmt::format("{:.2f} s", outcome.audio.seconds());
  if (design.framing.has_frames()) length += ", " + counted(outcome.frames, "frame");
  table.add({"audio", fmt::format("{}: {}", shown_path(outcome.audio.path), length)});
  table.add({"level", result.level_db_spl ? fmt::format("{:.0f} dB SPL, with peaks of {:.0f}",
                                                        *result.level_db_spl, *result.peak_db_spl)
                                          : "digital silence"});
  if (result.output_db_spl)
    table.add({"output", fmt::format("{:.0f} dB SPL", *result.output_db_spl)});
  return table;
}

std::string run_title(const Design& design) {
  return fmt::format("{} on {} at {}, {}", design.firmware.name(), design.platform.name,
                     design.settings.at("clock").text(), design.settings.at("supply").text());
}

TextTable cycles_table(const RunResult& result) {
  const bool has_frames = result.frame_cycles > 0;
  std::vector<std::string> header{"core", "function", "min", "mean", "max", "load", "basis"};
  if (!has_frames) header[2] = header[4] = "";
  if (compares_cycles(result)) header.insert(header.end(), {"published", "difference"});
  TextTable table("llrrrrlrr", header);
  add_core_rows(result, result.cfx, table);
  table.add_rule();
  add_core_rows(result, result.hear, table);
  return table;
}

std::string cycles_title(const RunResult& result) {
  return fmt::format("Cycles a {}, of {}{}", result.unit_name(),
                     grouped(result.cfx.clock_hz * result.unit_seconds()),
                     compares_cycles(result) ? ", beside " + result.published->source : "");
}

std::string deadline_text(const RunResult& result) {
  const Deadlines& deadlines = result.outcome.deadlines;
  std::vector<std::string> misses;
  if (deadlines.late_frames > 0) misses.push_back(counted(deadlines.late_frames, "late frame"));
  if (deadlines.overruns > 0) misses.push_back(counted(deadlines.overruns, "FIFO overrun"));
  if (deadlines.underruns > 0) misses.push_back(counted(deadlines.underruns, "FIFO underrun"));
  if (!misses.empty()) return fmt::format("MISSED: {}", fmt::join(misses, ", "));
  if (result.outcome.failed()) return "not checked, as the firmware FAILED";
  if (!deadlines.has_slack) return "not checked, as the firmware has no frames";
  return fmt::format("met; the worst slack is {} cycles, in frame {}",
                     grouped(static_cast<double>(deadlines.worst_slack)), deadlines.worst_frame);
}

TextTable budget_table(const RunResult& result) {
  const MemoryWords& used = result.image.used;
  const MemoryWords capacity = memory_capacity(result.design.settings);
  TextTable table("ll");
  table.add({"deadline", deadline_text(result)});
  if (result.latency) table.add({"latency", latency_text(*result.latency)});
  if (result.overlap > 0) {
    table.add(
        {"overlap", fmt::format("both cores are busy {} of the time", percent(result.overlap))});
  }
  table.add({"averages", phases_text(result)});
  table.add({"data", fmt::format("{} of {} words: X {}, Y {}, shared {}",
                                 grouped(used.x + used.y + used.shared),
                                 grouped(capacity.x + capacity.y + capacity.shared),
                                 grouped(used.x), grouped(used.y), grouped(used.shared))});
  table.add(
      {"program", fmt::format("{} of {} words", grouped(used.program), grouped(capacity.program))});
  return table;
}

std::string run_text(const RunResult& result) {
  return fmt::format("{}\n{}{}\n{}\n{}\n{}\nPower\n{}\n{}", run_title(result.design),
                     inputs_table(result).text(), segments_text(result) + flags_text(result),
                     cycles_title(result), cycles_table(result).text(), budget_table(result).text(),
                     component_table(result).text(), power_facts(result).text());
}

}  // namespace earsim
