// The stretch of a run that a trace covers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "models/chip.hpp"
#include "sim/run/deadline.hpp"
#include "sim/run/design.hpp"

namespace earsim {

/// Both ends belong to it.
struct FrameRange {
  static constexpr std::uint64_t kOpenEnd = 100'000'000;
  std::uint64_t first = 0;
  std::uint64_t last = kOpenEnd;
};

/// "A..B", "A..", "..B" or "A". Throws InputError.
FrameRange parse_frame_range(const std::string& text, const Place& place);

/// The firmware's own; for firmware without frames, blocks of 64 samples stand in for them.
Framing framing_for_traces(const Design& design);

/// From the arrival of the first frame (for frame 0, from reset) to the deadline of the last.
class FrameWindow {
 public:
  FrameWindow(const Design& design, const FrameRange& range);

  /// Enough audio for nothing in the window to be touched by its end.
  std::uint64_t samples_needed() const;

  void start(const Chip& chip) { chip_ = &chip; }
  /// Until the audio has begun, a bound that depends on it is the largest of cycles.
  Cycles begin() const { return range_.first == 0 ? 0 : from_audio_start(arrival_); }
  Cycles end() const { return from_audio_start(deadline_); }
  bool holds(Cycles cycle) const { return cycle >= begin() && cycle < end(); }

 private:
  Cycles from_audio_start(Cycles cycles) const {
    if (!audio_start_) audio_start_ = chip_->audio_start();
    return audio_start_ ? *audio_start_ + cycles : UINT64_MAX;
  }

  Framing framing_;
  FrameRange range_;
  Cycles arrival_;
  Cycles deadline_;
  const Chip* chip_ = nullptr;
  mutable std::optional<Cycles> audio_start_;  ///< kept, as each instruction asks for it
};

/// `cycle` in ticks of which there are `per_second`, to the nearest.
std::uint64_t ticks_at(Cycles cycle, std::uint64_t clock_hz, std::uint64_t per_second);

/// "FIFO0", "HEAR1", "TIMER".
std::string interrupt_name(int line);

}  // namespace earsim
