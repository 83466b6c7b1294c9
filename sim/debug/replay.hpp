// One run from reset, in a worker process. It only goes forward.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "sim/debug/state.hpp"
#include "sim/debug/target.hpp"
#include "sim/host/descriptor.hpp"
#include "sim/host/workers.hpp"

namespace earsim::debug {

class Replay {
 public:
  /// The target must outlive this. Nothing runs before the first resume().
  explicit Replay(const Target& target);

  void resume(const Goal& goal, std::span<const Trigger> triggers);
  /// Asks for a stop at the next moment.
  void pause() { mailbox_->pause = true; }
  /// Whether the run has stopped within that time. Throws what the simulation threw, and has then
  /// ended.
  bool wait(int milliseconds);

  /// These hold while it is stopped.
  const Snapshot& snapshot() const { return mailbox_->snapshot; }
  bool ended() const { return snapshot().kind == Moment::kEnd; }
  /// Once it has ended: what `earsim run` would give as the failure, if any.
  const std::string& failure() const { return failure_; }

 private:
  void start();

  const Target& target_;
  std::shared_ptr<Mailbox> mailbox_;
  Descriptor socket_;  ///< a byte passes the mailbox to the other side
  std::optional<BackgroundJob> worker_;
  std::string failure_;
};

}  // namespace earsim::debug
