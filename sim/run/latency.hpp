// Times the way from a frame's last sample to the end of its work, and to the decision about it.
#pragma once

#include <algorithm>

#include "sim/run/deadline.hpp"

namespace earsim {

class LatencyMeter {
 public:
  LatencyMeter(const FrameClock& clock, const Chip& chip) : clock_(clock), chip_(chip) {}

  void frame_done(Cycles cycle) { note(frames_, frames_done_++, cycle); }

  /// Firmware that decides once for every frame speaks of frame N in its Nth decision, however deep
  /// its pipeline. Any other speaks of the newest frame that it has. Which it is shows at the end.
  void decided(Cycles cycle) {
    note(in_order_, decisions_++, cycle);
    if (!note(newest_, frames_done_, cycle) && frames_done_ > 0) {
      note(newest_, frames_done_ - 1, cycle);
    }
  }

  void finish(Outcome& outcome) const {
    outcome.to_frame_done = frames_;
    outcome.to_decision = decisions_ == frames_done_ ? in_order_ : newest_;
  }

 private:
  /// False, and nothing noted, if the frame has yet to arrive.
  bool note(Delays& delays, std::uint64_t frame, Cycles cycle) const {
    const Cycles arrival = chip_.audio_start().value_or(cycle) + clock_.arrival(frame);
    if (cycle < arrival) return false;
    delays = {delays.count + 1, delays.sum + cycle - arrival,
              std::max(delays.worst, cycle - arrival)};
    return true;
  }

  FrameClock clock_;
  const Chip& chip_;
  std::uint64_t frames_done_ = 0;
  std::uint64_t decisions_ = 0;
  Delays frames_;
  Delays in_order_;
  Delays newest_;
};

}  // namespace earsim
