// Copies of the run, held still at reset and at some of its milestones, from which the debugger
// goes back. They are dense near the present and sparse far from it, so going back takes time in
// proportion to the distance, and an hour of audio needs a few dozen.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "sim/debug/replay.hpp"
#include "sim/host/workers.hpp"

namespace earsim::debug {

/// Whether a checkpoint at `moment` is worth keeping while the run is at `present`.
bool keeps_checkpoint(std::uint64_t moment, std::uint64_t present);

class Checkpoints {
 public:
  /// Every replay that it gives must end before this does.
  explicit Checkpoints(const Target& target);

  /// Of a replay that has just stopped at a milestone.
  void add(const Replay& replay);

  /// The moment of the latest checkpoint that has yet to come to `goal`.
  std::uint64_t latest_before(const Goal& goal) const;
  /// A replay from there, which has met no breakpoint yet.
  Replay replay_from(std::uint64_t moment);
  /// The latest moment at which a replay has met a breakpoint since then.
  std::optional<std::uint64_t> last_hit() const { return mailbox_->last_hit; }

 private:
  struct Checkpoint {
    Position position;
    Replay replay;
  };

  std::shared_ptr<Mailbox> mailbox_;
  std::optional<BackgroundJob> at_reset_;
  std::map<std::uint64_t, Checkpoint> by_moment_;
};

}  // namespace earsim::debug
