// Tells firmware that has hung from firmware that is merely late. It goes by the audio and by the
// chip's state between blocks, so it costs nothing per instruction and both engines agree.
#pragma once

#include <cstdint>
#include <optional>

#include "models/chip.hpp"
#include "sim/config/firmware.hpp"

namespace earsim {

class Watchdog {
 public:
  Watchdog(const Framing& framing, const Image& image, Chip& chip);

  void frame_done();
  void fifo_missed(const FifoEvent& event);
  /// A block of audio arrives. True once there is no point in going on.
  bool block_arrived(std::size_t samples);
  /// At the end of the run.
  std::optional<Fault> hang(bool allows_endless_work) const;

 private:
  void progress();
  std::uint64_t patience() const;
  bool is_stuck_without_audio(bool allows_endless_work) const;
  Cycles busy_cycles() const;

  const Framing& framing_;
  Chip& chip_;
  bool counts_frames_;
  std::uint64_t stalled_ = 0;  ///< samples since the last sign of progress
  std::uint64_t longest_stall_ = 0;
  std::uint64_t block_ = 0;       ///< samples in the last block
  std::uint64_t lost_words_ = 0;  ///< by the IOC, since that block arrived
  std::optional<Cycles> busy_at_first_block_;
};

}  // namespace earsim
