#include "sim/run/segments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "isa/text/htk_string.hpp"
#include "isa/text/input_error.hpp"
#include "isa/text/text_file.hpp"
#include "isa/text/unicode.hpp"
#include "isa/text/words.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

constexpr double kHtkTicksPerSecond = 1e7;

bool has_htk_extension(const std::string& path) {
  const std::string extension = lower_case_extension(path);
  return extension == ".lab" || extension == ".rec";
}

double take_time(std::string_view& line, const Place& place) {
  std::string field(trimmed(take_word(line), "\""));
  std::ranges::replace(field, ',', '.');  // Audacity has written the locale's decimal mark
  const std::optional<double> time = parse_real(field);
  if (time && *time >= 0) return *time;
  throw InputError(
      place, "expected a start time, an end time and a label, with tabs or spaces between them");
}

/// Scores may follow the name.
std::string htk_name(std::string_view text, const Place& place) {
  std::optional<std::string> name = take_htk_string(text, kBlanks);
  if (!name) throw InputError(place, "this name has no closing quote");
  return std::move(*name);
}

/// Inside a spreadsheet's quotes, a quote is doubled.
std::string unquoted_cell(std::string_view cell) {
  if (cell.size() < 2 || !cell.starts_with('"') || !cell.ends_with('"')) return std::string(cell);
  std::string text(cell.substr(1, cell.size() - 2));
  for (std::size_t at = 0; (at = text.find("\"\"", at)) != text.npos; ++at) text.erase(at, 1);
  return text;
}

std::string quoted_for_htk(const std::string& name) {
  return name.find_first_of(" \t\r\n\"'\\") == std::string::npos ? name : htk_string(name);
}

struct LabelLine {
  LabelledSpan segment;  ///< with its times and its name as they were written
  Place place;
};

/// HTK counts whole ticks of 100 ns, and no class lasts under 10 ms. Audacity counts seconds.
bool counts_htk_ticks(const std::vector<LabelLine>& lines) {
  constexpr double kLeastTicks = 1e5;
  bool reaches_least = false;
  for (const auto& [segment, place] : lines) {
    if (segment.start != std::floor(segment.start) || segment.end != std::floor(segment.end)) {
      return false;
    }
    reaches_least = reaches_least || segment.end >= kLeastTicks;
  }
  return reaches_least;
}

std::vector<LabelLine> label_lines(const std::string& path) {
  const std::string text = clean_text(read_file(path), path);
  std::vector<LabelLine> lines;
  Place place{path};
  for (std::string_view rest = text; !rest.empty();) {
    ++place.line;
    std::string_view line = trimmed(take_until(rest, '\n'));
    if (line.empty() || line.starts_with('\\')) continue;  // Audacity's row of frequencies
    if (line.starts_with("#!MLF!#")) {
      throw InputError(place, "this is a master label file; give the labels of one recording");
    }
    const bool is_quoted = line.starts_with('"');  // as a spreadsheet may save every cell
    const double start = take_time(line, place);
    const double end = take_time(line, place);
    if (end < start) throw InputError(place, "the label ends before it starts");
    if (end == start) continue;  // a point marks no stretch
    const std::string name = is_quoted ? unquoted_cell(line) : std::string(line);
    if (name.empty()) throw InputError(place, "the label has no name");
    lines.push_back({{start, end, name}, place});
  }
  if (lines.empty()) throw InputError({path}, "the file labels no stretch of audio");
  return lines;
}

}  // namespace

std::string decision_label(int decision, const std::vector<std::string>& labels) {
  if (decision == kUnknown) return "unknown";
  if (decision == kSilence) return "silence";
  if (decision < 0) return "";
  const auto index = static_cast<std::size_t>(decision);
  return index < labels.size() ? labels[index] : fmt::format("class {}", decision);
}

std::vector<LabelledSpan> read_label_file(const std::string& path) {
  constexpr double kOverlapAllowedSeconds = 1e-3;  // HTK's times carry rounding errors
  std::vector<LabelLine> lines = label_lines(path);
  const bool is_htk = counts_htk_ticks(lines);
  std::ranges::stable_sort(lines, {}, [](const LabelLine& line) { return line.segment.start; });
  std::vector<LabelledSpan> segments;
  for (auto& [segment, place] : lines) {
    if (is_htk) {
      segment = {segment.start / kHtkTicksPerSecond, segment.end / kHtkTicksPerSecond,
                 htk_name(segment.label, place)};
    }
    segment.label = composed(segment.label);
    if (!segments.empty() && segment.start < segments.back().end - kOverlapAllowedSeconds) {
      throw InputError(place, fmt::format("'{}' overlaps '{}'; each moment needs one class",
                                          segment.label, segments.back().label));
    }
    segments.push_back(segment);
  }
  return segments;
}

std::vector<std::string> drop_other_labels(std::vector<LabelledSpan>& segments,
                                           const std::vector<std::string>& classes,
                                           const std::string& path) {
  std::set<std::string> dropped;
  std::erase_if(segments, [&](const LabelledSpan& segment) {
    const bool is_other = !std::ranges::contains(classes, segment.label);
    if (is_other) dropped.insert(segment.label);
    return is_other;
  });
  if (!segments.empty()) return {dropped.begin(), dropped.end()};
  throw InputError({path}, classes.empty() ? "this firmware has no classes to score"
                                           : fmt::format("no label is a class of the firmware: {}",
                                                         fmt::join(classes, ", ")));
}

std::vector<LabelledSpan> labels_within(std::vector<LabelledSpan> segments, double seconds,
                                        const std::string& path) {
  std::erase_if(segments, [&](const LabelledSpan& segment) { return segment.start >= seconds; });
  if (segments.empty()) throw InputError({path}, "every label starts after the audio has ended");
  segments.back().end = std::min(segments.back().end, seconds);
  return segments;
}

std::string label_file_text(const std::vector<LabelledSpan>& segments, const std::string& path) {
  const bool is_htk = has_htk_extension(path);
  std::string text;
  for (const auto& [start, end, label] : segments) {
    text += is_htk ? fmt::format("{:.0f} {:.0f} {}\n", start * kHtkTicksPerSecond,
                                 end * kHtkTicksPerSecond, quoted_for_htk(label))
                   : fmt::format("{:.6f}\t{:.6f}\t{}\n", start, end, label);
  }
  return text;
}

}  // namespace earsim
