// Judges a run against its deadlines, and puts the first failure into words.
#pragma once

#include <optional>
#include <string>

#include "models/chip.hpp"
#include "sim/config/firmware.hpp"
#include "sim/run/outcome.hpp"

namespace earsim {

/// The cycle at which each frame's last sample arrives, and at which its work is due.
class FrameClock {
 public:
  FrameClock(const Framing& framing, double clock_hz) : framing_(framing), clock_hz_(clock_hz) {}

  /// Both count from the start of the audio.
  Cycles arrival(std::uint64_t frame) const { return after(frame, 0); }
  Cycles deadline(std::uint64_t frame) const { return after(frame, framing_.latency_hops); }
  double seconds(Cycles cycles) const { return static_cast<double>(cycles) / clock_hz_; }

 private:
  Cycles after(std::uint64_t frame, double hops) const {
    const double samples = (static_cast<double>(frame) + hops) * framing_.hop + framing_.frame;
    return static_cast<Cycles>(samples * clock_hz_ / framing_.sample_rate);
  }

  Framing framing_;
  double clock_hz_;
};

class DeadlineJudge {
 public:
  DeadlineJudge(const FrameClock& clock, const Image& image, Chip& chip)
      : clock_(clock), image_(image), chip_(chip) {}

  void frame_done(std::uint64_t frame, const Mark& mark, Cycles cycle);
  void fifo_missed(const FifoEvent& event, Cycles cycle);
  /// Fills in the deadlines and the failure. `outcome.frames` must be set.
  void finish(std::uint64_t frames_done, const std::optional<Fault>& fault, Outcome& outcome);

 private:
  std::string time_of(Cycles cycle) const;

  FrameClock clock_;
  const Image& image_;
  Chip& chip_;
  Deadlines deadlines_;
  std::string first_late_;
  std::string first_early_;
  std::string first_fifo_miss_;
};

// How a frame fails, in the same words for every command.
std::string late_frame_text(std::uint64_t frame, Cycles lateness);
std::string early_frame_text(std::uint64_t frame);
std::string never_done_text(std::uint64_t frames_done, std::uint64_t frames);

/// The source line of an instruction or of a step of a chain; failing that, its address.
Place source_place(const Image& image, Space space, Address address);

}  // namespace earsim
