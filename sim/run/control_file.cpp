#include "sim/run/control_file.hpp"

#include <algorithm>
#include <cmath>

#include "isa/text/text_file.hpp"
#include "isa/text/words.hpp"
#include "sim/config/settings.hpp"
#include "sim/host/input_file.hpp"

namespace earsim {
namespace {

/// A line's words: those before the control's name, the name, and those after it.
struct ControlLine {
  std::string time;
  std::string control;
  std::string value;
};

ControlLine split_control_line(std::string_view line) {
  line = trimmed(take_until(line, '#'));
  ControlLine parts;
  while (!line.empty()) {
    const std::string word(take_word(line));
    const std::string lower = lower_case(word);
    if (parts.control.empty() && (lower == "button" || lower == "volume")) {
      parts.control = lower;
      continue;
    }
    std::string& part = parts.control.empty() ? parts.time : parts.value;
    part += part.empty() ? word : ' ' + word;
  }
  return parts;
}

ControlEvent control_event(const ControlLine& line, const Place& place, int sample_rate) {
  const bool is_volume = line.control == "volume";
  if (line.time.empty() || line.control.empty() || line.value.empty() == is_volume) {
    throw InputError(place, "expected 'SECONDS button' or 'SECONDS volume DECIBELS'");
  }
  const Declaration time{"the time", Declaration::Type::kReal, "s", 0, 1e6};
  const Declaration volume{"the volume", Declaration::Type::kInteger, "dB", -120, 120};
  return {static_cast<std::uint64_t>(std::llround(time.parse(line.time, place) * sample_rate)),
          is_volume ? ControlEvent::Kind::kVolume : ControlEvent::Kind::kButton,
          is_volume ? static_cast<Word24>(volume.parse(line.value, place)) : 0};
}

}  // namespace

std::vector<ControlEvent> read_control_file(const std::string& path, int sample_rate) {
  const std::string text = clean_text(read_file(path), path);
  std::vector<ControlEvent> events;
  Place place{path};
  for (std::string_view rest = text; !rest.empty();) {
    ++place.line;
    const ControlLine line = split_control_line(take_until(rest, '\n'));
    if (line.time.empty() && line.control.empty()) continue;
    events.push_back(control_event(line, place, sample_rate));
  }
  std::ranges::stable_sort(events, {}, &ControlEvent::sample);
  return events;
}

}  // namespace earsim
