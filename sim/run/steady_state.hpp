// Divides a run into start, steady state and drain, and keeps each row's least and most cycles.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "models/chip.hpp"
#include "sim/config/firmware.hpp"
#include "sim/run/outcome.hpp"
#include "sim/run/read_ahead.hpp"

namespace earsim {

/// The cycles that a core's rows gain from one frame to the next.
class FrameCycles {
 public:
  /// `cycles` are since reset, and stay up to date.
  explicit FrameCycles(std::span<const Cycles> cycles);

  void end_frame();
  /// Counts what ran since the last frame as part of that frame.
  void extend_last_frame();
  /// Forgets the frames so far.
  void restart();
  /// Of all rows together.
  Cycles last_frame() const { return rows_.back().last_frame(); }
  void keep_last_frame_as_busiest();

  CoreCycles named(const std::vector<std::string>& names) const;

 private:
  struct Row {
    Cycles at_restart = 0;
    Cycles before_last_frame = 0;
    Cycles after_last_frame = 0;
    Cycles least = UINT64_MAX;
    Cycles most = 0;
    Cycles in_busiest = 0;

    Cycles last_frame() const { return after_last_frame - before_last_frame; }
  };
  template <typename Update>
  void update_rows(Update update);

  std::span<const Cycles> cycles_;
  std::vector<Row> rows_;  ///< and last, the whole core
};

class SteadyState {
 public:
  /// `on_steady` may be empty; see SimulationOptions.
  SteadyState(const Framing& framing, const Image& image, const ReadAhead& audio, Chip& chip,
              std::function<void(bool)> on_steady);

  /// How far ahead the end of the audio must be known, in samples.
  static std::size_t lead_needed(const Framing& framing);

  void decided() { awaits_decision_ = false; }
  /// At the `frames`th frame-done mark.
  void frame_done(std::uint64_t frames);
  /// For firmware without frames: before each block of audio.
  void block_due();
  /// Fills in the phases and the rows.
  void finish(std::uint64_t frames, Outcome& outcome);

 private:
  /// The last mark that leaves whole periods in the steady state; nothing until the end is in
  /// sight.
  std::optional<std::uint64_t> closing_frame(std::uint64_t opening_frame) const;
  bool is_filled(std::uint64_t frames) const;
  void open(std::uint64_t frames);
  void close(std::uint64_t frames);
  void end_frame(std::uint64_t frame);

  const Framing& framing_;
  const Image& image_;
  const ReadAhead& audio_;
  Chip& chip_;
  std::function<void(bool)> on_steady_;
  bool awaits_decision_;
  FrameCycles cfx_;
  FrameCycles hear_;
  std::uint64_t busiest_frame_ = 0;
  Cycles busiest_cycles_ = 0;
  std::optional<Phase> opening_;  ///< from reset up to the steady state
  std::optional<Phase> closing_;  ///< from reset up to its end
};

}  // namespace earsim
