// One run of the target, in a process of its own. It only goes forward, but while it is stopped it
// can be copied. Its process ends when this does.
#pragma once

#include <span>
#include <string>
#include <utility>

#include "sim/debug/state.hpp"
#include "sim/debug/target.hpp"
#include "sim/host/descriptor.hpp"

namespace earsim::debug {

class Replay {
 public:
  Replay(Mailbox& mailbox, Descriptor socket) : mailbox_(&mailbox), socket_(std::move(socket)) {}

  Replay copy() const;
  /// With `pause`, it stops again at the next moment.
  void resume(const Goal& goal, std::span<const Trigger> triggers, bool pause);
  /// Asks for a stop at the next moment.
  void pause() { mailbox_->pause = true; }
  /// Whether the run has stopped within that time. Throws what the simulation threw, and has then
  /// ended.
  bool wait(int milliseconds);

  /// These two hold from a stop until any replay is resumed.
  const Snapshot& snapshot() const { return mailbox_->snapshot; }
  bool at_milestone() const { return !ended_ && mailbox_->at_milestone; }

  bool ended() const { return ended_; }
  /// Once it has ended: what `earsim run` would give as the failure, if any.
  const std::string& failure() const { return failure_; }

 private:
  Mailbox* mailbox_;
  Descriptor socket_;
  bool ended_ = false;
  std::string failure_;
};

/// The two ends of a Replay's socket.
std::pair<Descriptor, Descriptor> replay_socket();

/// The far end of a Replay that stands before reset. Call it in a worker.
[[noreturn]] void serve_replay(const Target& target, Mailbox& mailbox, Descriptor socket);

}  // namespace earsim::debug
