#include <fmt/format.h>

#include <algorithm>

#include "isa/text/text_file.hpp"
#include "sim/check/report/report.hpp"
#include "sim/host/input_file.hpp"
#include "sim/report/text_table.hpp"

namespace earsim::check {
namespace {

std::string source_text(const Place& place) {
  const std::string text = place.line > 0 ? read_source_file(place.source).value_or("") : "";
  const std::vector<std::string_view> lines = split_lines(text);
  if (place.line < 1 || place.line > std::ssize(lines)) return "";
  const std::string_view line = lines[place.line - 1];
  return fmt::format("    {} | {}\n", place.line,
                     line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

std::string share_text(const Share& share, std::string_view noun) {
  return fmt::format("{} of {}", grouped(static_cast<double>(share.covered)),
                     counted(share.total, noun));
}

std::string audio_text(const Report& report) {
  double seconds = 0;
  std::uint64_t frames = 0;
  std::uint64_t cut_short = 0;
  for (const Outcome& outcome : report.result.outcomes) {
    seconds += outcome.audio.seconds();
    frames += outcome.frames;
    cut_short += outcome.faulted ? 1 : 0;
  }
  const bool has_frames = report.first_run.design.framing.has_frames();
  return fmt::format(
      "{:.1f} s, {}: {}{}", seconds,
      has_frames ? counted(frames, "frame") : "no frames, so no deadline",
      first_few(report.request.audio),
      cut_short > 0 ? fmt::format("; a fault cut {} short", counted(cut_short, "run")) : "");
}

std::string code_text(const Coverage& coverage) {
  const Share& instructions = coverage.instructions;
  const double fraction = static_cast<double>(instructions.covered) /
                          static_cast<double>(std::max<std::uint64_t>(instructions.total, 1));
  std::string text =
      fmt::format("{} ({}), {}", share_text(instructions, "instruction"), percent(fraction),
                  share_text(coverage.branches, "branch direction"));
  if (coverage.steps.total > 0) text += ", " + share_text(coverage.steps, "HEAR step");
  return text;
}

void add_comparisons(const CheckResult& result, TextTable& table) {
  const std::vector<Comparison>& comparisons = result.verdicts.comparisons;
  std::vector<std::string> stages;
  std::uint64_t frames = UINT64_MAX;
  for (const Comparison& comparison : comparisons) {
    if (comparison.against.empty()) {
      stages.push_back(comparison.probe);
      frames = std::min(frames, comparison.frames);
      continue;
    }
    table.add({"Golden", fmt::format("{} against {}: {}, worst difference {:.3g}, tolerance {:.3g}",
                                     comparison.probe, comparison.against,
                                     counted(comparison.frames, "frame"), comparison.worst,
                                     comparison.tolerance)});
  }
  if (!stages.empty()) {
    table.add({"Golden", fmt::format("{} against the bit-exact reference: {}",
                                     counted(frames, "frame"), fmt::join(stages, ", "))});
  }
  if (!comparisons.empty()) return;
  const auto overran = [](const Outcome& outcome) { return outcome.deadlines.overruns > 0; };
  table.add({"Golden", std::ranges::all_of(result.outcomes, overran)
                           ? "not checked: audio was lost, as a FIFO overran"
                           : "not checked: no reference applies; see --expect"});
}

void add_timing(const Report& report, TextTable& table) {
  const Deadlines* worst = nullptr;
  for (const Outcome& outcome : report.result.outcomes) {
    const Deadlines& next = outcome.deadlines;
    if (next.has_slack && (worst == nullptr || next.worst_slack < worst->worst_slack)) {
      worst = &next;
    }
  }
  if (worst != nullptr) {
    table.add({"Deadline", fmt::format("worst slack {} cycles",
                                       grouped(static_cast<double>(worst->worst_slack)))});
  }
  const Jitter& jitter = report.request.simulation.jitter;
  if (jitter.hear_cycles + jitter.interrupt_cycles == 0) return;
  table.add({"Jitter", fmt::format("seed {}: up to {} more cycles a HEAR step, and {} an interrupt",
                                   jitter.seed, jitter.hear_cycles, jitter.interrupt_cycles)});
}

std::string format_text(const std::optional<int>& fraction_bits) {
  return fraction_bits ? fmt::format("Q{}", *fraction_bits) : "-";
}

}  // namespace

std::string finding_text(const Finding& finding, const Report& report) {
  std::string text = fmt::format("{}: {}: {}\n{}", finding.place.text(), kind_name(finding.kind),
                                 finding.message, source_text(finding.place));
  for (const Place& call : finding.expanded_from) {
    text += fmt::format("    {}: in the macro called here\n", call.text());
  }
  for (const Note& note : finding.notes) {
    text += fmt::format("    {}: {}\n", note.place.text(), note.text);
  }
  const bool by_frame =
      report.first_run.design.framing.has_frames() || finding.kind == Kind::kGolden;
  return text + fmt::format("    {}{}, first in {} of {}\n",
                            finding.symbol.empty() ? "" : finding.symbol + ": ",
                            counted(finding.count, "time"),
                            by_frame ? fmt::format("frame {}", finding.first_frame)
                                     : fmt::format("cycle {}", finding.first_cycle),
                            finding.audio);
}

std::string scope_text(const Report& report) {
  TextTable table("ll");
  table.add({"Audio", audio_text(report)});
  table.add({"Code", code_text(report.coverage)});
  const std::vector<std::string>& not_run = report.coverage.routines_not_run;
  if (!not_run.empty()) table.add({"Not run", first_few(not_run)});
  add_comparisons(report.result, table);
  add_timing(report, table);
  return table.text();
}

std::string check_text(const Report& report) {
  const std::vector<Finding>& findings = report.result.verdicts.findings;
  std::string text;
  for (const Finding& finding : findings) text += finding_text(finding, report) + '\n';
  const Design& design = report.first_run.design;
  return text + fmt::format("{} on {}: {}\n{}", design.firmware.name(), design.platform.name,
                            findings.empty() ? "no findings" : counted(findings.size(), "finding"),
                            scope_text(report));
}

std::string ranges_text(const Report& report) {
  TextTable symbols("lrrrrr", {"Symbol", "Words", "Format", "Peak", "Headroom", "Suggested"});
  for (const Range& range : report.ranges) {
    symbols.add({range.symbol->name, grouped(range.symbol->words),
                 format_text(range.symbol->fraction_bits),
                 fmt::format("{:.{}g}", range.peak, range.symbol->fraction_bits ? 4 : 8),
                 counted(range.headroom_bits, "bit"), format_text(range.suggested_fraction_bits)});
  }
  std::string text = "Ranges\n" + symbols.text() + '\n';
  const std::vector<StageError>& errors = report.result.verdicts.stage_errors;
  if (errors.empty()) return text;
  TextTable stages("lrrr", {"Stage", "Frames", "Error", "Worst difference"});
  for (const StageError& stage : errors) {
    const std::optional<double> decibels = stage.decibels();
    stages.add({stage.probe, grouped(static_cast<double>(stage.frames)),
                decibels ? fmt::format("{:.1f} dB", *decibels) : "-",
                fmt::format("{:.3g}", stage.worst)});
  }
  return text + "Error against floating point\n" + stages.text() + '\n';
}

}  // namespace earsim::check
