#include "sim/host/workers.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "isa/text/input_error.hpp"
#include "sim/host/descriptor.hpp"
#include "support/catch.hpp"

namespace earsim {
namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    REQUIRE(::pipe(ends.data()) == 0);
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
  /// Waits for a byte.
  bool receive() const {
    std::array<char, 1> byte{};
    return reader.read_some(byte) == 1;
  }
  /// Whether every other process that held the writing end goes within ten seconds.
  bool others_end() {
    writer.close();
    pollfd wait{reader.number(), 0, 0};
    return ::poll(&wait, 1, 10'000) == 1;
  }
  Descriptor reader;
  Descriptor writer;
};

TEST_CASE("each job has a fresh process, and results of any size come back in order", "[workers]") {
  int calls = 0;
  const auto outcomes = run_jobs(7, 3, [&](std::size_t index) {
    return std::string(index * 50'000, static_cast<char>(index + calls++));
  });
  for (std::size_t index = 0; index < 7; ++index) {
    CHECK((outcomes[index].value() == std::string(index * 50'000, static_cast<char>(index))));
  }
}

TEST_CASE("a failed job is a value, and the others go on", "[workers]") {
  const auto outcomes = run_jobs(5, 2, [](std::size_t index) -> std::string {
    if (index == 0) std::raise(SIGTERM);
    if (index == 1) std::_Exit(0);
    if (index == 2) throw InputError({"a.yaml", 3}, "bad");
    if (index == 3) throw std::logic_error("bug");
    return "fine";
  });
  for (const int index : {0, 1, 3}) CHECK(outcomes[index].kind == JobOutcome::Kind::kCrashed);
  CHECK_THAT(outcomes[0].bytes, ContainsText("signal 15"));
  CHECK_THROWS_AS(outcomes[2].value(), InputError);
  CHECK_THROWS_WITH(outcomes[2].value(), "a.yaml:3: error: bad");
  CHECK(outcomes[4].value() == "fine");
}

TEST_CASE("workers run side by side", "[workers]") {
  const Pipe pipe;
  const auto outcomes = run_jobs(2, 2, [&](std::size_t index) {
    ::alarm(10);
    return (index == 0 ? pipe.receive() : pipe.writer.write_all("x")) ? "met" : "";
  });
  CHECK(outcomes[0].bytes == "met");
}

TEST_CASE("no worker outlives its parent", "[workers]") {
  const int signal = GENERATE(SIGINT, SIGKILL);
  Pipe pipe;
  const auto parent = [&] {
    run_jobs(2, 2, [&](std::size_t index) {
      if (index == 0) pipe.writer.write_all("x");
      if (index == 1 && pipe.receive()) ::kill(::getppid(), signal);
      return std::to_string(::sleep(30));
    });
    return std::string();
  };
  CHECK_THROWS_WITH(in_worker(parent), ContainsText("signal"));
  CHECK(pipe.others_end());
}

TEST_CASE("an exception in the parent ends the workers", "[workers]") {
  Pipe pipe;
  CHECK_THROWS_WITH(run_jobs(
                        2, 2, [](std::size_t index) { return std::to_string(::sleep(index * 30)); },
                        [](std::size_t, const JobOutcome&) { throw std::logic_error("stop"); }),
                    "stop");
  CHECK(pipe.others_end());
}

}  // namespace
}  // namespace earsim
