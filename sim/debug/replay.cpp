#include "sim/debug/replay.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "sim/debug/tracker.hpp"

namespace earsim::debug {
namespace {

std::shared_ptr<Mailbox> shared_mailbox() {
  void* memory =
      ::mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_system_error("debug", "share memory with a worker");
  return {new (memory) Mailbox, [](Mailbox* mailbox) { ::munmap(mailbox, sizeof(Mailbox)); }};
}

/// If the other side is gone, the next receive_turn() says so.
void give_turn(const Descriptor& socket) { ::send(socket.number(), "", 1, MSG_NOSIGNAL); }

bool receive_turn(const Descriptor& socket) {
  std::array<char, 1> byte{};
  return socket.read_some(byte) == 1;
}

}  // namespace

Replay::Replay(const Target& target) : target_(target), mailbox_(shared_mailbox()) {}

void Replay::resume(const Goal& goal, std::span<const Trigger> triggers) {
  mailbox_->pause = false;
  mailbox_->goal = goal;
  mailbox_->trigger_count = triggers.size();
  std::ranges::copy(triggers, mailbox_->triggers.begin());
  if (worker_) return give_turn(socket_);
  start();
}

void Replay::start() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("debug", "start a worker");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  worker_.emplace([&] {
    std::signal(SIGINT, SIG_IGN);  // Ctrl-C reaches the whole group, and means "pause".
    Tracker tracker(*mailbox_, [&] {
      give_turn(far_end);
      if (!receive_turn(far_end)) ::_exit(1);
    });
    SimulationOptions options = target_.simulation;
    options.observers.push_back(&tracker);
    const Outcome outcome = simulate(target_.design, target_.image, *target_.audio, options);
    ::shutdown(far_end.number(), SHUT_WR);  // A long result would wait for its reader.
    return outcome.failure;
  });
}

bool Replay::wait(int milliseconds) {
  pollfd ready{socket_.number(), POLLIN, 0};
  if (!worker_ || ::poll(&ready, 1, milliseconds) <= 0) return false;
  if (receive_turn(socket_)) return true;
  mailbox_->snapshot.kind = Moment::kEnd;
  failure_ = worker_->finish().value();
  return true;
}

}  // namespace earsim::debug
