// On the socket, the debugger sends a byte to say "run on", or a byte with another socket to say
// "fork, and let the copy listen there". The run answers with kStoppedReport, or at its end with a
// JobOutcome: its kind, then its bytes.
#include "sim/debug/replay.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "sim/debug/tracker.hpp"
#include "sim/host/workers.hpp"

namespace earsim::debug {
namespace {

constexpr char kStoppedReport = 'S';

/// One byte and room for one descriptor, as sendmsg() and recvmsg() take them.
struct Order {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{.msg_iov = &data,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
};

/// If the other side is gone, the next read from it says so.
void send_byte(const Descriptor& socket, char byte) {
  ::send(socket.number(), &byte, 1, MSG_NOSIGNAL);
}

void send_descriptor(const Descriptor& socket, int number) {
  Order order;
  cmsghdr* header = CMSG_FIRSTHDR(&order.message);
  *header = {
      .cmsg_len = CMSG_LEN(sizeof number), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(header), &number, sizeof number);
  ::sendmsg(socket.number(), &order.message, MSG_NOSIGNAL);
}

/// Returns when this process, or a copy of it, is to run on. SystemC's threads are coroutines on
/// one thread of the host, so a fork in the middle of a simulation copies them all.
void await_turn(Descriptor& socket) {
  for (;;) {
    Order order;
    if (TEMP_FAILURE_RETRY(::recvmsg(socket.number(), &order.message, 0)) != 1) ::_exit(0);
    const cmsghdr* header = CMSG_FIRSTHDR(&order.message);
    if (header == nullptr) return;
    int number = -1;
    std::memcpy(&number, CMSG_DATA(header), sizeof number);
    Descriptor socket_of_copy(number);
    if (::fork() == 0) std::swap(socket, socket_of_copy);
  }
}

}  // namespace

std::pair<Descriptor, Descriptor> replay_socket() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("debug", "start a worker");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void serve_replay(const Target& target, Mailbox& mailbox, Descriptor socket) {
  std::signal(SIGINT, SIG_IGN);  // Ctrl-C reaches the whole group, and means "pause".
  // Copies outlive the runs that they were made of. This process adopts them, and leaves no zombie.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_IGN);
  await_turn(socket);

  Tracker tracker(mailbox, [&] {
    send_byte(socket, kStoppedReport);
    await_turn(socket);
  });
  SimulationOptions options = target.simulation;
  options.observers.push_back(&tracker);
  const auto run = [&](std::size_t) {
    return simulate(target.design, target.image, *target.audio, options).failure;
  };
  const JobOutcome outcome = attempt(run, 0);
  socket.write_all(static_cast<char>(outcome.kind) + outcome.bytes);
  ::_exit(0);
}

Replay Replay::copy() const {
  auto [near_end, far_end] = replay_socket();
  send_descriptor(socket_, far_end.number());
  return {*mailbox_, std::move(near_end)};
}

void Replay::resume(const Goal& goal, std::span<const Trigger> triggers, bool pause) {
  mailbox_->pause = pause;
  mailbox_->goal = goal;
  mailbox_->trigger_count = triggers.size();
  std::ranges::copy(triggers, mailbox_->triggers.begin());
  send_byte(socket_, 0);
}

bool Replay::wait(int milliseconds) {
  pollfd ready{socket_.number(), POLLIN, 0};
  if (::poll(&ready, 1, milliseconds) <= 0) return false;
  std::string report;
  std::array<char, 256> block{};
  for (std::int64_t count = 0; (count = socket_.read_some(block)) > 0;) {
    report.append(block.data(), count);
    if (report.front() == kStoppedReport) return true;
  }
  ended_ = true;
  if (report.empty()) throw InputError({"debug"}, "the process that runs the chip has died");
  failure_ = JobOutcome{static_cast<JobOutcome::Kind>(report.front()), report.substr(1)}.value();
  return true;
}

}  // namespace earsim::debug
