#include "sim/trace/frame_window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "isa/registers.hpp"

namespace earsim {

FrameRange parse_frame_range(const std::string& text, const Place& place) {
  const auto frame_of = [&](std::string_view digits, std::uint64_t otherwise) {
    if (digits.empty()) return otherwise;
    std::uint64_t frame = 0;
    const auto [rest, error] = std::from_chars(digits.begin(), digits.end(), frame);
    if (error == std::errc{} && rest == digits.end() && frame <= FrameRange::kOpenEnd) return frame;
    throw InputError(place, fmt::format("'{}' is no range of frames; give 10..20, 10.. or 10, with "
                                        "numbers up to {}",
                                        text, FrameRange::kOpenEnd));
  };
  const std::size_t dots = text.find("..");
  const std::uint64_t first = frame_of(text.substr(0, dots), 0);
  const std::uint64_t last =
      dots == std::string::npos ? first : frame_of(text.substr(dots + 2), FrameRange::kOpenEnd);
  if (last < first) throw InputError(place, fmt::format("'{}' ends before it begins", text));
  return {first, last};
}

Framing framing_for_traces(const Design& design) {
  constexpr int kStandInSamples = 64;
  Framing framing = design.framing;
  if (!framing.has_frames()) framing.frame = framing.hop = kStandInSamples;
  return framing;
}

FrameWindow::FrameWindow(const Design& design, const FrameRange& range)
    : framing_(framing_for_traces(design)), range_(range) {
  const FrameClock clock(framing_, design.settings.number("clock"));
  arrival_ = clock.arrival(range.first);
  deadline_ = std::max(clock.deadline(range.last), clock.arrival(range.last + 1));
}

std::uint64_t FrameWindow::samples_needed() const {
  const auto hops = range_.last + 1 + static_cast<std::uint64_t>(std::ceil(framing_.latency_hops));
  return framing_.frame + hops * framing_.hop + 2 * kMaxIocBlock;
}

std::uint64_t ticks_at(Cycles cycle, std::uint64_t clock_hz, std::uint64_t per_second) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::uint64_t>((Wide{cycle} * per_second + clock_hz / 2) / clock_hz);
}

std::string interrupt_name(int line) {
  return interrupt_constant(line).substr(std::string_view("IRQ_").size());
}

}  // namespace earsim
