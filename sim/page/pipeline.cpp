#include "sim/page/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/html/plot.hpp"
#include "sim/page/time_charts.hpp"
#include "sim/report/text_table.hpp"

namespace earsim {
namespace {

/// The frames from which one is chosen begin here, if the audio is long enough.
constexpr std::uint64_t kFirstShownFrame = 32;
constexpr std::uint64_t kMostCandidates = 400;
constexpr std::uint64_t kMostShownHops = 4;

std::uint64_t last_candidate(const Framing& framing) {
  return kFirstShownFrame + std::min<std::uint64_t>(framing.period, kMostCandidates) - 1;
}

struct Lane {
  Track track;
  std::string_view name;
  bool whole_unit;  ///< else only the spans of that name
};

struct UnitStyle {
  Track track;
  std::string_view name;
  std::size_t colour;  ///< as in the chart of load
};
constexpr std::array kUnits{UnitStyle{Track::kIoc, "IOC", 7}, UnitStyle{Track::kHear, "HEAR", 1},
                            UnitStyle{Track::kCfx, "CFX", 0}};

/// The parts of `spans` from `begin` up to `end`, with times counted from `begin`.
std::vector<TimeSpan> spans_within(const std::vector<TimeSpan>& spans, Cycles begin, Cycles end) {
  std::vector<TimeSpan> parts;
  for (const TimeSpan& span : spans) {
    if (span.end <= begin || span.begin >= end) continue;
    parts.push_back({span.track, span.name, std::max(span.begin, begin) - begin,
                     std::min(span.end, end) - begin});
  }
  return parts;
}

/// Each unit that works, and below it its functions in the order of their first spans.
std::vector<Lane> lanes_of(const std::vector<TimeSpan>& spans) {
  std::vector<Lane> lanes;
  for (const UnitStyle& unit : kUnits) {
    lanes.push_back({unit.track, unit.name, true});
    for (const TimeSpan& span : spans) {
      const auto is_its_lane = [&](const Lane& lane) {
        return !lane.whole_unit && lane.track == span.track && lane.name == span.name;
      };
      if (span.track != unit.track || unit.track == Track::kIoc) continue;
      if (std::ranges::none_of(lanes, is_its_lane)) lanes.push_back({span.track, span.name, false});
    }
  }
  return lanes;
}

double height_of(const Lane& lane) { return lane.whole_unit ? 32 : 17; }

/// The lane's spans, with those joined that would share a pixel. Returns their cycles too.
std::pair<std::vector<TimeSpan>, Cycles> spans_of_lane(const Lane& lane,
                                                       const std::vector<TimeSpan>& spans,
                                                       const Scale& x) {
  std::vector<TimeSpan> joined;
  Cycles cycles = 0;
  for (const TimeSpan& span : spans) {
    if (span.track != lane.track || (!lane.whole_unit && span.name != lane.name)) continue;
    cycles += span.end - span.begin;
    const bool touches = !joined.empty() && x(span.end) - x(joined.back().end) < 1;
    if (touches) {
      joined.back().end = span.end;
    } else {
      joined.push_back(span);
    }
  }
  return {joined, cycles};
}

void draw_lane(const Lane& lane, const std::vector<TimeSpan>& spans, const Scale& x, double top,
               Canvas& canvas) {
  const double height = height_of(lane);
  const double middle = top + height / 2 + (lane.whole_unit ? 2 : 0);
  const double thickness = lane.whole_unit ? 22 : 9;
  const std::size_t colour = std::ranges::find(kUnits, lane.track, &UnitStyle::track)->colour;
  const auto [shown, cycles] = spans_of_lane(lane, spans, x);
  canvas.text(x.from - 8, middle, text_within(lane.name, x.from - 10), "end",
              lane.whole_unit ? "heading" : "tick");
  for (const auto& [track, name, begin, end] : shown) {
    const double width = x(end) - x(begin);
    canvas.box(x(begin), middle - thickness / 2, std::max(width - 1, 1.0), thickness, colour,
               fmt::format("{}: cycles {} to {}", name, begin, end));
    if (lane.whole_unit && text_width(name) < width) {
      canvas.text(x(begin) + width / 2, middle, name, "middle", "inside");
    }
  }
  if (lane.track == Track::kIoc) return;
  canvas.text(kChartWidth - 4, middle, grouped(static_cast<double>(cycles)), "end",
              lane.whole_unit ? "label" : "tick");
}

Markup pipeline_svg(const std::vector<TimeSpan>& spans, Cycles length,
                    std::optional<Cycles> deadline) {
  constexpr double kTop = 20;
  const std::vector<Lane> lanes = lanes_of(spans);
  double left = 0;
  double bottom = kTop;
  for (const Lane& lane : lanes) {
    left = std::max(left, text_width(lane.name));
    bottom += height_of(lane);
  }
  Canvas canvas(kChartWidth, bottom + kPlotBottom + 4);
  const Scale x{0, static_cast<double>(length), std::clamp(left + 12, kPlotLeft, 300.0),
                kChartWidth - 64};
  canvas.x_axis(x, {0, 1, bottom + 4, kTop}, "cycles since the last sample arrived");
  canvas.text(kChartWidth - 4, 9, "cycles", "end", "tick");
  double top = kTop;
  for (const Lane& lane : lanes) {
    draw_lane(lane, spans, x, top, canvas);
    top += height_of(lane);
  }
  if (deadline && *deadline <= length) {
    canvas.line(x(*deadline), kTop - 16, x(*deadline), bottom + 4, "limit");
    canvas.text(x(*deadline) - 5, 9, "deadline", "end", "tick");
  }
  return canvas.svg("What each unit does during one frame");
}

}  // namespace

PipelineRecorder::PipelineRecorder(const Design& design, const Image& image)
    : SpanTracker(image, FrameWindow(design, {0, last_candidate(design.framing)})),
      framing_(framing_for_traces(design)) {}

void PipelineRecorder::span(const TimeSpan& span) {
  if (span.track != Track::kCalls && span.track != Track::kChains) spans_.push_back(span);
}

std::uint64_t PipelineRecorder::busiest_frame(const RunResult& result,
                                              const FrameClock& clock) const {
  // The last frame has no next one for the IOC to collect.
  const std::uint64_t frames = framing_.frames_in(result.outcome.audio.samples);
  const std::uint64_t last =
      std::min(last_candidate(framing_), std::max<std::uint64_t>(frames, 2) - 2);
  const Cycles start = result.outcome.audio_start;
  std::uint64_t busiest = 0;
  Cycles most = 0;
  // A run that ended early, by a fault, has work only in earlier frames.
  for (std::uint64_t frame = last + 1; frame-- > 0;) {
    if (frame < kFirstShownFrame && most > 0) break;
    Cycles busy = 0;
    for (const TimeSpan& span :
         spans_within(spans_, start + clock.arrival(frame), start + clock.arrival(frame + 1))) {
      if (span.track != Track::kIoc) busy += span.end - span.begin;
    }
    if (busy > most) busiest = frame;
    most = std::max(most, busy);
  }
  return busiest;
}

Markup PipelineRecorder::chart(const RunResult& result) const {
  const FrameClock clock(framing_, result.cfx.clock_hz);
  const std::uint64_t frame = busiest_frame(result, clock);
  const Cycles arrival = clock.arrival(frame);
  const Cycles end = std::clamp(clock.deadline(frame), clock.arrival(frame + 1),
                                clock.arrival(frame + kMostShownHops));
  const Cycles start = result.outcome.audio_start;
  const bool has_frames = result.frame_cycles > 0;
  std::optional<Cycles> deadline;
  if (has_frames) deadline = clock.deadline(frame) - arrival;
  const std::string caption = fmt::format(
      "{} {}, as it ran: the IOC collects the next samples while the cores work. A core sleeps "
      "where its lane is empty.",
      has_frames ? "Frame" : "The firmware has no frames. Here is 64-sample block", frame);
  return tag("p", caption) + pipeline_svg(spans_within(spans_, start + arrival, start + end),
                                          std::max<Cycles>(end - arrival, 1), deadline);
}

}  // namespace earsim
