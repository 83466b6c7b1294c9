// A session on standard input and output.
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>

#include "sim/debug/dap_session.hpp"

namespace earsim::debug {
namespace {

/// While the chip runs, no more is read once this many requests wait for it to stop.
constexpr std::size_t kMostWaitingRequests = 256;

class DapServer {
 public:
  DapServer(const TargetRequest& defaults, const TargetLoader& load)
      : session_(defaults, load,
                 {.send = [this](const std::string& bytes) { write(bytes); },
                  .attend = [this] { attend(); }}) {}

  void run() {
    while (!session_.finished()) {
      if (!waiting_.empty()) {
        serve(waiting_.begin());
      } else if (!input_ended_) {
        read();
      } else if (broken_) {
        throw InputError(*broken_);
      } else {
        return;
      }
    }
  }

 private:
  void write(const std::string& bytes) {
    if (!output_.write_all(bytes)) session_.hang_up();
  }

  void read() {
    std::array<char, 1U << 16> block;
    const std::int64_t count = input_.read_some(block);
    input_ended_ = count <= 0;
    if (input_ended_) {
      if (reader_.inside_message())
        broken_.emplace(Place{"--dap"}, "the last message is cut short");
      return;
    }
    reader_.feed({block.data(), static_cast<std::size_t>(count)});
    try {
      while (auto request = reader_.next()) waiting_.push_back(std::move(*request));
    } catch (const InputError& error) {
      broken_ = error;  // What came before it is served first.
      input_ended_ = true;
    }
  }

  void serve(const std::deque<DapRequest>::iterator& place) {
    const DapRequest request = std::move(*place);
    waiting_.erase(place);
    session_.serve(request);
  }

  void attend() {
    pollfd ready{input_.number(), POLLIN, 0};
    if (!input_ended_ && waiting_.size() < kMostWaitingRequests && ::poll(&ready, 1, 0) > 0) read();
    for (;;) {
      const auto urgent = std::ranges::find_if(waiting_, DapSession::is_urgent);
      if (urgent == waiting_.end()) break;
      serve(urgent);
    }
    if (input_ended_ && !broken_ && waiting_.empty()) session_.hang_up();
  }

  Descriptor input_{::dup(STDIN_FILENO)};
  Descriptor output_{::dup(STDOUT_FILENO)};
  DapReader reader_;
  std::deque<DapRequest> waiting_;
  bool input_ended_ = false;
  std::optional<InputError> broken_;
  DapSession session_;
};

}  // namespace

void serve_dap(const TargetRequest& defaults, const TargetLoader& load) {
  std::signal(SIGPIPE, SIG_IGN);  // A client that has gone ends the session quietly.
  DapServer server(defaults, load);
  // Anything else that is printed, by a worker's SystemC kernel say, would break the framing.
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  server.run();
}

}  // namespace earsim::debug
