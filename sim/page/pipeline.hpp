// One frame as a chart: what the IOC, HEAR and the CFX each do, and when.
#pragma once

#include <vector>

#include "sim/html/markup.hpp"
#include "sim/run/result.hpp"
#include "sim/trace/span_tracker.hpp"

namespace earsim {

/// Keeps the spans of the first frames: the pipeline's fill, and a whole period after it.
class PipelineRecorder : public SpanTracker {
 public:
  PipelineRecorder(const Design& design, const Image& image);

  /// A caption and a chart of the busiest of those frames. `result` is that of the watched run.
  Markup chart(const RunResult& result) const;

 private:
  void span(const TimeSpan& span) override;
  std::uint64_t busiest_frame(const RunResult& result, const FrameClock& clock) const;

  Framing framing_;
  std::vector<TimeSpan> spans_;
};

}  // namespace earsim
